// Seeded input for the property tests.
#pragma once

#include <random>
#include <string>
#include <vector>

class RandomText {
 public:
  int below(int bound) { return static_cast<int>(engine_() % bound); }

  std::string from(const std::vector<std::string>& pieces, int most) {
    std::string text;
    for (int count = below(most + 1); count > 0; --count) {
      text += pieces[below(static_cast<int>(pieces.size()))];
    }
    return text;
  }

 private:
  std::mt19937 engine_{7};  // NOLINT(bugprone-random-generator-seed): a failure has to repeat
};

// Whether every tag is closed, and in the right order.
inline bool is_well_nested(const std::string& markup) {
  std::vector<std::string> open;
  for (size_t at = 0; (at = markup.find('<', at)) != std::string::npos; ++at) {
    const std::string tag = markup.substr(at + 1, markup.find('>', at) - at - 1);
    if (tag.starts_with('/')) {
      if (open.empty() || open.back() != tag.substr(1)) return false;
      open.pop_back();
    } else if (!tag.ends_with('/')) {
      open.push_back(tag.substr(0, tag.find(' ')));
    }
  }
  return open.empty();
}

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}
