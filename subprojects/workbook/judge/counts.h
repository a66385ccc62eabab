// A speed chapter's verdict where there is no GPU to time it on.
#pragma once

#include "judge.h"

namespace workbook {

// Whether the program is one of a speed chapter whose results are right.
bool has_speed(const Chapter& chapter, const Verdict& verdict);

// What texsim counted, beside its counts for the solution if this edition has one.
std::string counts_table(const Chapter& chapter, const Counts& counts, const Judging& judging);

}  // namespace workbook
