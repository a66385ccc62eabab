// Whether a build failed for the program's fault or for a gap in texsim.
#pragma once

#include <string>

#include "options.h"
#include "status.h"

namespace texsim {

// Each takes a step that failed as Status::wrong, and changes that if it was texsim's gap.
Outcome blame_compilation(Outcome failure, const Input& input, const Options& options,
                          const std::string& scratch);
Outcome blame_link(Outcome failure);

}  // namespace texsim
