// How the checks talk to the judge, over a pipe that is their file descriptor 3.
//
// The checks run twice. In the learner's process they observe: they call the function, and send
// what it returned and did. That process can send anything, so it has no say in a pass. The auditor
// is the same checks with none of the learner's code. It reads the observations from a file, makes
// every demand of them again, and says which test cases hold.
#pragma once

#include <charconv>
#include <string>
#include <string_view>
#include <vector>

namespace protocol {

inline constexpr int descriptor = 3;

// A program's first argument. After the last two come the seed and doctest's options.
inline constexpr const char* run_main = "main";
inline constexpr const char* run_checks = "checks";
inline constexpr const char* run_audit = "audit";

// In the auditor's working folder: all that the learner's process sent.
inline constexpr const char* transcript_file = "transcript";

enum Kind : char {
  begun = 'b',  // a test case's number, from 1
  named = 'n',  // its name
  doing = 'd',  // what is about to run, for the case that it never returns
  observation = 'o',
  failure = 'f',  // a signature (failure.h), a newline and the text
  picture = 'p',  // a PNG
  finding = 'w',  // from texsim, as a failure is
  count = 'c',    // from texsim: a name, a newline and a value
  held = 'h',     // the test case that began last
  skipped = 's',  // likewise: this back end leaves it to the other
};

struct Message {
  char kind;
  std::string_view text;
};

// The kind, the text's length in decimal, a colon and the text.
inline std::string framed(char kind, std::string_view text) {
  return (kind + std::to_string(text.size()) + ":").append(text);
}

// Up to the first thing that is not a whole message.
inline std::vector<Message> messages_in(std::string_view bytes) {
  std::vector<Message> messages;
  while (!bytes.empty()) {
    size_t size = 0;
    const char* end = bytes.data() + bytes.size();
    const auto [colon, error] = std::from_chars(bytes.data() + 1, end, size);
    const std::string_view rest(colon, end);
    if (error != std::errc{} || !rest.starts_with(':') || size >= rest.size()) break;
    messages.push_back({bytes[0], rest.substr(1, size)});
    bytes = rest.substr(1 + size);
  }
  return messages;
}

}  // namespace protocol
