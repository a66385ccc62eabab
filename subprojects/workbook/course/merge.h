// Combines a learner's changes to a program with a release's, and shows a learner's changes.
#pragma once

#include "sources.h"

namespace workbook::course {

struct Merge {
  Sources sources;
  std::vector<std::string> conflicts;  // the files that now hold conflict markers
};

Merge merge(const Sources& yours, const Sources& old_starter, const Sources& new_starter);

// As a unified diff.
std::string difference(const Sources& starter, const Sources& yours);

}  // namespace workbook::course
