// How a checked program talks to the runner, over a socket that is its file descriptor 3.
//
// The runner writes a random token, which the harness reads before any of the learner's code runs.
// A message is the token's first half, a kind (one character), the text's length in decimal, a
// colon and the text. What a program prints therefore has no bearing on its verdict, and nor has
// exit(0). The second half is the text of `passed`, so listening to the other messages is no help
// either.
#pragma once

#include <cstddef>

namespace protocol {

inline constexpr int descriptor = 3;
inline constexpr size_t token_bytes = 64;
inline constexpr size_t label_bytes = token_bytes / 2;

// The program's first argument. `checks` is followed by the seed.
inline constexpr const char* run_main = "main";
inline constexpr const char* run_checks = "checks";

enum Kind : char {
  doing = 'd',    // what is about to run, for the case that it never returns
  failure = 'f',  // a signature (failure.h), a newline and the text
  picture = 'p',  // a PNG
  finding = 'w',  // from texsim, as a failure is, with the rule for its code
  passed = 'k',
};

}  // namespace protocol
