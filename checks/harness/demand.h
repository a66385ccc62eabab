// How a demand ends: as a doctest assertion, which also tells the judge a code and fields.
#pragma once

#include <string>

#include "failure.h"

namespace harness {

using workbook::Fields;

// Ends the test case. `text` is in the learner's terms.
[[noreturn]] void fail(const std::string& code, const std::string& text, Fields fields = {});

// Counts a demand that is met.
void pass();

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
