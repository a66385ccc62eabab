// A host compiler accepts much that is not CUDA, such as a kernel that calls a host function. So
// each .cu file is also shown to a CUDA compiler: nvcc if there is one, and otherwise Clang.
#pragma once

#include "options.h"
#include "status.h"

namespace texsim {

// `scratch` is the start of the names of temporary files.
Outcome check_with_front_end(const Input& input, const Options& options,
                             const std::string& scratch);
Outcome check_with_clang(const Input& input, const Options& options, const std::string& scratch);

// All of nvcc's steps, the host compiler's too.
Outcome compile_with_nvcc(const Input& input, const Options& options, const std::string& scratch);

}  // namespace texsim
