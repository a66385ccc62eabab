// The compilers' command lines: for GCC or Clang under Linux, or in ../wasm/driver for a browser.
#pragma once

#include <array>

#include "options.h"
#include "status.h"

namespace texsim {

// `prelude` comes before any -include of the user's.
Arguments preprocessor_for(Input::Kind kind, const Options& options, const Arguments& prelude);

// What makes the preprocessor take the precompiled prelude, or nothing if there is none for these
// options.
Arguments precompiled_prelude(const Options& options);

// For a function that only the device runs.
std::string device_attributes(const Options& options);

Outcome compile_preprocessed(Input::Kind kind, const Options& options, const std::string& file,
                             bool has_precompiled, const std::string& object);
Outcome compile_c(const Input& input, const Options& options, const std::string& object);

// The program's calls of these go to the runtime's __wrap_NAME.
inline constexpr std::array wrapped_functions = {"__ubsan_handle_type_mismatch_v1",
                                                 "__ubsan_handle_float_cast_overflow",
                                                 "__ubsan_handle_out_of_bounds",
                                                 "memcpy",
                                                 "memmove",
                                                 "memset",
                                                 "memcmp",
                                                 "fread",
                                                 "fwrite",
                                                 "malloc",
                                                 "calloc",
                                                 "realloc",
                                                 "free",
                                                 "_Znwm",
                                                 "_Znam",
                                                 "_ZdlPvm",
                                                 "_ZdaPv",
                                                 "sincos",
                                                 "sincosf",
                                                 "modf",
                                                 "modff",
                                                 "frexp",
                                                 "frexpf",
                                                 "remquo",
                                                 "remquof"};

Outcome link(const Arguments& inputs, const Options& options);

// Make's rules for each input, as the messages.
Outcome list_dependencies(const Options& options);

// There is no device code to link, so the object is empty.
Outcome link_device_code(const Options& options);

// Makes the precompiled prelude. It serves builds with the options that it was made with.
Outcome precompile(const Options& options);

// Clang, reading CUDA for one of its two sides.
enum class Side { host, device };
Arguments cuda_front_end(Side side, const Options& options);

struct DeviceSizes {
  size_t constant_bytes = 0;
  size_t shared_bytes = 0;  // of the kernel that has most
};

// Of the code that the device's side made.
DeviceSizes device_sizes(const std::string& llvm_file);

}  // namespace texsim
