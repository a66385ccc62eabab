// How a command ends.
#pragma once

#include <stdexcept>

namespace workbook {

inline constexpr int exit_solved = 0;
inline constexpr int exit_not_solved = 1;
inline constexpr int exit_wrong_call = 2;  // any exception that reaches main()
inline constexpr int exit_to_do = 77;      // Meson shows it as SKIP
inline constexpr int exit_interrupted = 130;

// A wrong call or set-up. The message says what to do about it.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Ctrl-C, or a newer save. It is no std::exception, so that nothing takes it for a verdict.
struct Cancelled {};

}  // namespace workbook
