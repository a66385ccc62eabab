#include "text.h"

#include <fmt/format.h>
#include <regex.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>

#include "errors.h"

namespace workbook {
namespace {

// std::regex recurses once for each character, which a program's output can overflow.
class Pattern {
 public:
  explicit Pattern(const std::string& pattern) {
    if (regcomp(&regex_, pattern.c_str(), REG_EXTENDED | REG_NEWLINE) != 0) {
      throw Error("This is not a regular expression: " + pattern);
    }
  }
  ~Pattern() { regfree(&regex_); }
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;

  std::optional<regmatch_t> find(const std::string& text, size_t from) const {
#ifdef REG_STARTEND
    regmatch_t match{static_cast<regoff_t>(from), static_cast<regoff_t>(text.size())};
    if (regexec(&regex_, text.c_str(), 1, &match, REG_STARTEND) != 0) return {};
    return match;
#else  // musl, in a browser
    regmatch_t match{};
    const int within_line = from > 0 && text[from - 1] != '\n' ? REG_NOTBOL : 0;
    if (regexec(&regex_, text.c_str() + from, 1, &match, within_line) != 0) return {};
    return regmatch_t{static_cast<regoff_t>(from + match.rm_so),
                      static_cast<regoff_t>(from + match.rm_eo)};
#endif
  }

 private:
  regex_t regex_{};
};

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) text += separator;
    text += parts[i];
  }
  return text;
}

std::string indent(std::string_view text, int spaces) {
  auto lines = lines_of(text);
  for (std::string& line : lines) {
    if (!line.empty()) line.insert(0, spaces, ' ');
  }
  return join(lines, "\n");
}

std::string wrap(std::string_view text, size_t columns) {
  auto lines = lines_of(text);
  for (std::string& line : lines) {
    if (line.starts_with(' ')) continue;  // code, a grid or quoted output
    for (size_t start = 0; line.size() - start > columns;) {
      size_t space = line.rfind(' ', start + columns);
      if (space == std::string::npos || space < start) space = line.find(' ', start);
      if (space == std::string::npos) break;
      line[space] = '\n';
      start = space + 1;
    }
  }
  return join(lines, "\n");
}

std::string excerpt(std::string_view text, size_t most_lines) {
  constexpr size_t most_bytes = 300;
  auto lines = lines_of(text);
  if (lines.size() > most_lines + 1) {
    const size_t left_out = lines.size() - most_lines;
    lines.resize(most_lines);
    lines.push_back(fmt::format("... and {} more lines", left_out));
  }
  for (std::string& line : lines) {
    if (line.size() <= most_bytes) continue;
    size_t end = most_bytes;
    while (end > 0 && (line[end] & 0xC0) == 0x80) --end;  // not within a UTF-8 character
    line.replace(end, std::string::npos, "...");
  }
  return join(lines, "\n");
}

std::string printable(std::string_view text) {
  std::string safe(text);
  std::erase(safe, '\r');
  std::ranges::replace_if(
      safe, [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F; }, '?');
  return safe;
}

bool contains_match(const std::string& text, const std::string& pattern) {
  return Pattern(pattern).find(text, 0).has_value();
}

std::string replace_matches(const std::string& text, const std::string& pattern,
                            std::string_view replacement) {
  const Pattern compiled(pattern);
  std::string result;
  size_t done = 0;
  while (const auto match = compiled.find(text, done)) {
    if (match->rm_so == match->rm_eo) throw Error("This pattern matches nothing: " + pattern);
    result.append(text, done, match->rm_so - done).append(replacement);
    done = match->rm_eo;
  }
  return result.append(text, done);
}

std::string closest(std::string_view typed, const std::vector<std::string>& candidates) {
  std::string best;
  size_t best_distance = std::max<size_t>(2, typed.size() / 2) + 1;
  for (const std::string& candidate : candidates) {
    const bool part = typed.size() >= 3 && candidate.find(typed) != std::string::npos;
    const size_t distance = part ? 1 : edit_distance(typed, candidate);
    if (distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string fingerprint(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
  return fmt::format("{:016x}", hash);
}

}  // namespace workbook
