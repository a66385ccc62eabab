// Where things are among a browser's files. Clang and the linker are one program.
#pragma once

namespace texsim::config {

inline constexpr const char* nvcc = "";
inline constexpr const char* clang = "/usr/bin/llvm";
inline constexpr const char* compiler = "Clang";

}  // namespace texsim::config
