// Gives one chapter of one submission its mark.
#pragma once

#include <map>

#include "examiner.h"
#include "ledger.h"
#include "sandbox.h"
#include "work.h"

namespace workbook::course {

class Marker {
 public:
  // Without a sandbox, submissions run as the instructor's own programs would.
  Marker(const Grading& grading, Backend backend, const Ledger& ledger, const Sandbox* sandbox);

  // Enters it in the ledger, unless that has it already, and returns what the ledger then holds.
  // Whatever goes wrong, in `files` too, is the reason for no mark. Any number may run at once.
  Mark mark(const Student& student, const Chapter& chapter,
            const std::function<const SortedFiles&()>& files) const;

 private:
  struct Marked {
    Mark mark;
    Feedback feedback;
  };

  Marked without_verdict(const Chapter& chapter, Status status, const std::string& why) const;
  Marked with_verdict(const Chapter& chapter, const Work& work) const;
  Verdict verdict_on(const Chapter& chapter, const Work& work) const;

  const Ledger& ledger_;
  const Sandbox* sandbox_;
  bool regrade_;
  Judging judging_;
  std::map<const Chapter*, Sources> starters_;
  std::map<const Chapter*, std::string> conditions_;
  Sources common_;
  Examiner examiner_;
};

}  // namespace workbook::course
