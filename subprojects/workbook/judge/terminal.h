// Colour and progress, for a terminal that wants them.
#pragma once

#include <chrono>
#include <cstdio>
#include <string>
#include <string_view>

namespace workbook {

enum class Style { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, cyan = 36 };

bool is_terminal(FILE* stream);

// Whether stdout is a terminal and NO_COLOR is not set.
bool wants_colour();

std::string styled(Style style, std::string_view text, bool colour = wants_colour());

// "[######------]"
std::string bar(size_t done, size_t total, size_t width = 30);

// A line on stderr that redraws itself and then vanishes. In a pipe it is printed once.
class ProgressLine {
 public:
  explicit ProgressLine(std::string label) : label_(std::move(label)) {}
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void update(size_t done, size_t total);

 private:
  std::string label_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool drawn_ = false;
};

}  // namespace workbook
