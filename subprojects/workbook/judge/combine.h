// A card lets much pass that CUDA forbids, so a program has to pass there and under texsim.
#pragma once

#include "trial.h"

namespace workbook {

// The card's trial, with the failure that comes first in either.
Trial combine(Trial card, Trial texsim);

}  // namespace workbook
