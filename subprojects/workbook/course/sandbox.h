// Puts the compiler and the submitted program under bubblewrap.
#pragma once

#include "judge.h"
#include "mounts.h"

namespace workbook::course {

class Sandbox {
 public:
  // The checkout and the home folder are secret as well as the given folders. Throws an Error that
  // says why if this machine cannot isolate a program.
  Sandbox(Backend backend, std::vector<fs::path> secrets);

  // For Judging::adapt.
  void enclose(const Chapter& chapter, Step step, Command& command) const;

 private:
  void try_out() const;

  Backend backend_;
  WorkDir folder_;
  Words bwrap_;
  Mounts mounts_;
};

}  // namespace workbook::course
