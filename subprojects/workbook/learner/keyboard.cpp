#include "keyboard.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cctype>

namespace workbook {

Keyboard::Keyboard() { tcgetattr(STDIN_FILENO, &before_); }

Keyboard::~Keyboard() { tcsetattr(STDIN_FILENO, TCSAFLUSH, &before_); }

std::optional<char> Keyboard::next_key(std::chrono::milliseconds patience) const {
  // Set each time, because the shell undoes it at Ctrl-Z.
  termios single_keys = before_;
  single_keys.c_lflag &= ~(ICANON | ECHO);
  single_keys.c_cc[VMIN] = 1;
  single_keys.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);

  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return {};
  // An arrow key or a paste comes as several bytes at once, and is no command.
  std::array<unsigned char, 256> bytes{};
  const ssize_t size = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (size <= 0 || bytes[0] == before_.c_cc[VEOF]) return 'q';
  if (size > 2 || (size == 2 && bytes[1] != '\n')) return {};
  return static_cast<char>(std::tolower(bytes[0]));
}

}  // namespace workbook
