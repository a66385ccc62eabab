#include "markdown.h"

#include <fmt/format.h>

#include "text.h"

namespace workbook::book {
namespace {

// The facts are written for a terminal, where a name needs no backticks.
std::string with_names(std::string_view text) {
  constexpr const char* name =
      R"(_|[a-z]{2}[A-Z]|^(tex|surf)[123]D|\.(cu|cuh|h)$|\(\)$|^(u?(char|short|int)|float)[234]$)";
  std::string markdown;
  while (!text.empty()) {
    size_t size = std::min(text.find_first_of(" \n,;:?()\"`"), text.size());
    if (text.substr(size).starts_with("()")) size += 2;
    if (size > 1 && text[size - 1] == '.') --size;
    const std::string word(text.substr(0, std::max<size_t>(size, 1)));
    markdown += contains_match(word, name) ? "`" + word + "`" : escaped(word);
    text.remove_prefix(word.size());
  }
  return markdown;
}

}  // namespace

std::string escaped(std::string_view text) {
  constexpr std::string_view special = "&<\\`*_[]~$";
  std::string safe;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) safe += '\\';
    safe += c == '\n' ? ' ' : c;
  }
  return safe;
}

std::string with_code(std::string_view text) {
  std::string markdown;
  while (true) {
    const size_t open = text.find('`');
    const size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
    if (close == std::string_view::npos) return markdown + with_names(text);
    markdown += with_names(text.substr(0, open));
    markdown += text.substr(open, close + 1 - open);
    text.remove_prefix(close + 1);
  }
}

std::string cell(const std::string& markdown) {
  return replace_matches(markdown, R"(\|)", R"(\|)");
}

std::string html(std::string_view text) {
  constexpr std::string_view special = "&<>\"`$\n";
  std::string safe;
  for (const char c : text) {
    const bool plain = special.find(c) == std::string_view::npos;
    safe += plain ? std::string(1, c) : fmt::format("&#{};", static_cast<int>(c));
  }
  return safe;
}

std::string code_block(std::string_view language, std::string_view text) {
  size_t longest = 2, run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}{1}\n{2}\n{0}\n", std::string(longest + 1, '`'), language,
                     join(lines_of(printable(text)), "\n"));
}

std::string label(std::string_view text) {
  return fmt::format("<small>{}</small>\n\n", escaped(text));
}

}  // namespace workbook::book
