// Small operations on text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace workbook {

std::vector<std::string> lines_of(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string indent(std::string_view text, int spaces);

// Breaks prose at spaces, to suit a terminal.
std::string wrap(std::string_view text, size_t columns = 76);

// The first lines, each cut to a readable length, and how many were left out.
std::string excerpt(std::string_view text, size_t most_lines);

// Replaces control characters, so that a program's output cannot drive the terminal.
std::string printable(std::string_view text);

// Patterns are POSIX extended regular expressions; `^` and `$` match at each line.
bool contains_match(const std::string& text, const std::string& pattern);
std::string replace_matches(const std::string& text, const std::string& pattern,
                            std::string_view replacement);

// The candidate that `typed` is most likely a slip for, or nothing.
std::string closest(std::string_view typed, const std::vector<std::string>& candidates);

// 16 hex digits that tell texts apart. Not proof against forgery.
std::string fingerprint(std::string_view text);

}  // namespace workbook
