// Gives verdicts that are the program's doing, and not the machine's.
#pragma once

#include <shared_mutex>

#include "judge.h"

namespace workbook::course {

using Judge = std::function<Verdict(const Chapter&, const Sources&, const Judging&)>;

class Examiner {
 public:
  // A program of known verdict, to try the machine on.
  struct Control {
    const Chapter* chapter;
    Sources starter;
  };

  // `core_share` gives the part of its core's time that this thread gets just now.
  Examiner(Judge judge, std::optional<Control> control, std::function<double()> core_share)
      : judge_(std::move(judge)),
        control_(std::move(control)),
        core_share_(std::move(core_share)) {}

  // A failure that the machine could have caused has to happen twice, and the control has to get
  // its verdict in between. Otherwise this is an Error. Any number of these may run at once.
  Verdict verdict(const Chapter& chapter, const Sources& sources, Judging judging) const;

 private:
  void try_the_machine(Judging judging) const;

  Judge judge_;
  std::optional<Control> control_;
  std::function<double()> core_share_;
  mutable std::shared_mutex gpu_;
};

}  // namespace workbook::course
