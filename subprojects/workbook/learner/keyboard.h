// Single keys from the terminal, without Enter and without echo.
#pragma once

#include <termios.h>

#include <chrono>
#include <optional>

namespace workbook {

// Puts the terminal back as it was when it goes. Ctrl-C and Ctrl-Z keep their meaning.
class Keyboard {
 public:
  Keyboard();
  ~Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  // Ctrl-D, and a terminal that has gone, read as `q`.
  std::optional<char> next_key(std::chrono::milliseconds patience) const;

 private:
  termios before_{};
};

}  // namespace workbook
