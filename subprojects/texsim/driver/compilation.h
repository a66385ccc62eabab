// The host compiler's part: from a source file to an object, and from objects to a program.
#pragma once

#include "options.h"
#include "status.h"

namespace texsim {

// `scratch` is the start of the names of temporary files.
Outcome compile(const Input& input, const Options& options, const std::string& scratch,
                const std::string& object);
Outcome link(const Arguments& inputs, const Options& options);

// Make's rules for each input, as the messages.
Outcome list_dependencies(const Options& options);
// There is no device code to link, so the object is empty.
Outcome link_device_code(const Options& options);

// Makes the one precompiled header. It serves builds with the options that it was made with.
Outcome precompile(const Options& options);

}  // namespace texsim
