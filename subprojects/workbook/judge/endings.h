// Failures from the way in which a compiler or a program ended.
#pragma once

#include "judge.h"

namespace workbook {

// The text continues a sentence about the program.
Failure how_it_ended(const Outcome& outcome, const Limits& limits);

Failure why_it_does_not_build(const Chapter& chapter, const Sources& sources, Backend backend,
                              const Outcome& compilation);

// These are no fault of the program's.
bool cannot_check(const Failure& failure);
Failure judge_failed(const std::string& what, const std::string& output);
Failure not_covered(const std::string& messages);

}  // namespace workbook
