// How a demand ends: as a doctest assertion, which also tells the judge a code and fields.
#pragma once

#include <string>

#include "failure.h"

namespace harness {

using workbook::Fields;

// Whether this is texsim. Every verdict includes a run there, so a test case that needs it is
// marked `* doctest::skip(!simulated)`.
inline constexpr bool simulated = HARNESS_SIMULATED;

// Ends the test case. `text` is in the learner's terms.
[[noreturn]] void fail(const std::string& code, const std::string& text, Fields fields = {});

// Counts a demand that is met, unless texsim has seen the program do what CUDA forbids.
void pass();

// For a test case that is slow, and tells nothing new while an earlier one fails.
void require_earlier_checks();
void note_failed_check();

// While it lives, every failure gets this field too.
class Field {
 public:
  Field(const std::string& key, const std::string& value);
  Field(const std::string& key, long value) : Field(key, std::to_string(value)) {}
  ~Field();
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;

 private:
  Fields::iterator entry_;
};

}  // namespace harness
