// ./workbook verify --mutants: every slip in a solution is refused, or is known to be harmless.
#pragma once

#include "judge.h"

namespace workbook {

// Judges `percent` of the mutants, chosen by the judging's seed. Says whether all is well.
bool verify_mutants(const std::vector<const Chapter*>& chosen, const Judging& judging, int percent);

}  // namespace workbook
