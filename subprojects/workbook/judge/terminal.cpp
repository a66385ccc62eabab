#include "terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

namespace workbook {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool is_terminal(FILE* stream) { return isatty(fileno(stream)) && variable("TERM") != "dumb"; }

bool wants_colour() { return is_terminal(stdout) && variable("NO_COLOR").empty(); }

std::string styled(Style style, std::string_view text, bool colour) {
  return colour ? fmt::format("\033[{}m{}\033[0m", static_cast<int>(style), text)
                : std::string(text);
}

std::string bar(size_t done, size_t total, size_t width) {
  const size_t filled = done >= total ? width : done * width / total;
  return "[" + std::string(filled, '#') + std::string(width - filled, '-') + "]";
}

ProgressLine::~ProgressLine() {
  if (drawn_ && is_terminal(stderr)) std::fputs("\r\033[K", stderr);
}

void ProgressLine::update(size_t done, size_t total) {
  if (is_terminal(stderr)) {
    fmt::print(stderr, "\r{} {} {}/{}\033[K", label_, bar(done, total), done, total);
    const auto seconds = (std::chrono::steady_clock::now() - start_) / std::chrono::seconds(1);
    // Steps differ much in length, and the first few say little.
    if (seconds >= 2 && done >= 3 && done < total) {
      fmt::print(stderr, ", about {} s left", seconds * (total - done) / done + 1);
    }
  } else if (!drawn_) {
    fmt::print(stderr, "{}...\n", label_);
  }
  drawn_ = true;
}

}  // namespace workbook
