// The host compiler's part: from a source file to an object.
#pragma once

#include "options.h"
#include "status.h"

namespace texsim {

// `scratch` is the start of the names of temporary files.
Outcome compile(const Input& input, const Options& options, const std::string& scratch,
                const std::string& object);
}  // namespace texsim
