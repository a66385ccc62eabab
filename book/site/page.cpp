#include "page.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "errors.h"
#include "text.h"

namespace workbook::book {
namespace {

constexpr std::string_view opening = "<!-- begin ", closing = " -->", ending = "<!-- end -->";

std::string_view trimmed(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

std::string made(Page& page, std::string_view marker, const Parts& parts) {
  const std::optional<Arguments> words = parse_marker(marker);
  if (!words) throw Error("A marker ends its line with -->, and its quotes come in pairs.");
  const auto found = parts.find(words->front());
  if (found == parts.end()) throw Error("There is no part " + words->front() + ".");
  const auto& [name, part] = *found;
  const Arguments arguments(words->begin() + 1, words->end());
  if (arguments.size() < part.least_arguments || arguments.size() > part.most_arguments) {
    throw Error(fmt::format("{} takes {} to {} arguments, not {}.", name, part.least_arguments,
                            part.most_arguments, arguments.size()));
  }
  return join(lines_of(part.make(page, arguments)), "\n");
}

}  // namespace

std::optional<Arguments> parse_marker(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with(opening) || !line.ends_with(closing)) return {};
  line.remove_suffix(closing.size() - 1);
  line.remove_prefix(opening.size());
  Arguments words;
  bool quoted = false, in_word = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == ' ' && !quoted) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (line[i] == '"') {
      quoted = !quoted;
    } else if (line[i] == '\\' && i + 1 < line.size()) {
      if (line[++i] != '"') words.back() += '\\';
      words.back() += line[i];
    } else {
      words.back() += line[i];
    }
  }
  if (quoted || words.empty()) return {};
  return words;
}

std::string refreshed(Page& page, std::string_view text, const Parts& parts) {
  std::string result, fence;
  int number = 0;
  bool in_part = false;
  const auto complain = [&](std::string_view message) {
    page.problems.push_back(fmt::format("{}:{}: {}", page.file.string(), number, message));
  };
  for (const std::string& line : lines_of(text)) {
    ++number;
    const std::string_view bare = trimmed(line);
    if (!fence.empty()) {
      if (bare.starts_with(fence) && bare.find_first_not_of(fence) == std::string::npos)
        fence.clear();
    } else if (bare.starts_with("```") || bare.starts_with("~~~")) {
      fence = bare.substr(0, bare.find_first_not_of(bare[0]));
    } else if (bare.starts_with("{{#")) {
      complain("A page is plain Markdown. CHANGELOG.md says how to upgrade this one.");
    } else if (bare == ending) {
      if (!std::exchange(in_part, false)) complain("This ends a part that has not begun.");
    } else if (bare.starts_with(opening)) {
      if (std::exchange(in_part, true)) complain("The part before this one has no <!-- end -->.");
      try {
        const int margin = static_cast<int>(line.find('<'));
        result += line + "\n\n" + indent(made(page, bare, parts), margin) + "\n\n";
      } catch (const Error& error) {
        complain(error.what());
      }
    }
    if (!in_part) result += line + "\n";
  }
  if (!fence.empty()) complain("A code block is not closed.");
  if (in_part) complain("The last part has no <!-- end -->.");
  return result;
}

}  // namespace workbook::book
