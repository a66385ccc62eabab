// A copy of a chapter's files in a folder of its own. It is laid out as the checkout is, so that
// messages name the learner's own file and line.
#pragma once

#include "compiler.h"
#include "judge.h"

namespace workbook {

class Snapshot {
 public:
  Snapshot(const Chapter& chapter, const Sources& sources, const Judging& judging);

  const fs::path& path() const { return folder_.path(); }

  // Of all its units, to the file `program`.
  const Compilation& whole() const { return whole_; }
  // Of one of them, to an object file.
  Compilation part(size_t unit) const;

  Outcome compile(const Compilation& compilation) const;
  Outcome execute(Step step, Command command) const;

 private:
  const Judging& judging_;
  WorkDir folder_;
  Compilation whole_;
};

}  // namespace workbook
