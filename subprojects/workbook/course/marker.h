// Gives one chapter of one submission its mark.
#pragma once

#include <map>
#include <shared_mutex>

#include "ledger.h"
#include "sandbox.h"

namespace workbook::course {

class Marker {
 public:
  // Without a sandbox, submissions run as the instructor's own programs would.
  Marker(const Grading& grading, Backend backend, const Ledger& ledger, const Sandbox* sandbox);

  // Takes it from the ledger, if nothing that it depends on has changed. Any number of these may
  // run at once.
  Mark mark(const Submission& submission, const Chapter& chapter) const;

 private:
  Verdict verdict_on(const Chapter& chapter, const Sources& sources) const;

  const Ledger& ledger_;
  const Sandbox* sandbox_;
  Judging judging_;
  std::map<const Chapter*, std::string> conditions_;
  mutable std::shared_mutex gpu_;
};

}  // namespace workbook::course
