// Parts that quote the tested files.
#include <fmt/format.h>

#include <algorithm>

#include "markdown.h"
#include "parts.h"
#include "process.h"
#include "sources.h"
#include "text.h"

namespace workbook::book {
namespace {

std::string language_of(const fs::path& file) {
  const std::string extension = file.extension();
  if (contains_match(extension, R"(^\.(cu|cuh|cpp|h)$)")) return "cpp";
  return extension == ".toml" || extension == ".sh" ? extension.substr(1) : "text";
}

std::string without_margin(std::vector<std::string> lines) {
  size_t margin = std::string::npos;
  for (const std::string& line : lines) margin = std::min(margin, line.find_first_not_of(' '));
  for (std::string& line : lines) line.erase(0, margin);
  return join(lines, "\n");
}

// The arguments are FILE [FROM [TO]]. `whose` follows the name in the label, and `trim` lines are
// left off each end.
std::string quote(const fs::path& folder, const Arguments& arguments, std::string_view whose,
                  int trim = 0) {
  const fs::path file = folder / arguments[0];
  const auto lines = lines_of(printable(read_file(file)));
  const auto find = [&](auto start, const std::string& pattern) {
    const auto found = std::find_if(
        start, lines.end(), [&](const std::string& line) { return contains_match(line, pattern); });
    if (found == lines.end()) throw Error(fmt::format("{} has no \"{}\".", shown(file), pattern));
    return found;
  };
  auto first = lines.begin(), end = lines.end();
  std::string place;
  if (arguments.size() > 1) {
    first = find(first, arguments[1]);
    end = find(first + trim, arguments.back()) + 1 - trim;
    first += trim;
    const auto from = first - lines.begin() + 1, to = end - lines.begin();
    place = from == to ? fmt::format(", line {}", from) : fmt::format(", lines {} to {}", from, to);
  }
  return label(fmt::format("{}{}{}", arguments[0], whose, place)) +
         code_block(language_of(file), without_margin({first, end}));
}

std::string difference(const Chapter& chapter, const std::string& name) {
  const Outcome diff = run({.words = {"diff", "--unified=2", "--new-file", "--strip-trailing-cr",
                                      chapter.starter() / name, chapter.solution() / name}});
  if (diff.ok()) return "";
  if (diff.code != 1) throw Error(diff.output);
  // The label names the file, which leaves nothing to the two headings and the first hunk's.
  const auto lines = lines_of(diff.output);
  const std::string hunks = join({lines.begin() + 3, lines.end()}, "\n");
  return label(name) + code_block("diff", replace_matches(hunks, "^@@.*", " ⋮")) + "\n";
}

}  // namespace

std::string source(Page& page, const Arguments& arguments) {
  return quote(chapter_of(page).starter(), arguments, "");
}

std::string solution(Page& page, const Arguments& arguments) {
  require_fix(page);
  return quote(chapter_of(page).solution(), arguments, " in the solution");
}

std::string include(Page&, const Arguments& arguments) {
  const std::string& path = arguments[0];
  if (arguments.size() > 1) return quote(root(), arguments, "");
  if (path.ends_with(".md")) return read_file(root() / path);
  const size_t colon = path.find(':');
  if (colon == std::string::npos) return quote(root(), arguments, "");
  const std::string anchor = path.substr(colon + 1);
  return quote(root(),
               {path.substr(0, colon), "ANCHOR: " + anchor + "$", "ANCHOR_END: " + anchor + "$"},
               "", 1);
}

std::string fix(Page& page, const Arguments&) {
  require_fix(page);
  const Chapter& chapter = chapter_of(page);
  Sources files = read_sources(chapter.solution());
  if (files.empty()) throw Error(shown(chapter.solution()) + " is missing.");
  files.merge(read_sources(chapter.starter()));
  std::string diffs;
  for (const auto& [name, text] : files) diffs += difference(chapter, name);
  return diffs.substr(0, diffs.size() - 1);
}

}  // namespace workbook::book
