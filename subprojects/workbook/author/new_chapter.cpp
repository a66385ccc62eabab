#include "new_chapter.h"

#include <fmt/format.h>

#include <cctype>

#include "chapter.h"
#include "process.h"
#include "sources.h"
#include "text.h"

namespace workbook {
namespace {

Chapter chapter_called(const std::string& typed) {
  if (!contains_match(typed, "^([0-9]{2}-)?[a-z][a-z0-9]*(-[a-z0-9]+)*$") ||
      typed.find('\n') != std::string::npos || typed == "all") {
    throw Error(
        "A chapter's name is lower-case words with hyphens between them, as in edge-cases.");
  }
  Chapter chapter;
  const bool numbered = std::isdigit(typed[0]) != 0;
  chapter.id = numbered ? typed : fmt::format("{:02}-{}", chapters().back().number() + 1, typed);
  if (chapter.number() > 99) throw Error("Name a free number below 100, as in 40-" + typed + ".");
  for (const Chapter& other : chapters()) {
    if (other.number() == chapter.number() || other.name() == chapter.name()) {
      throw Error(fmt::format("There is a chapter {} already.", other.id));
    }
  }
  for (const fs::path& place : {chapter.folder(), chapter.solution(), chapter.checks(),
                                chapter.page(), chapter.fix_page()}) {
    if (fs::exists(place)) throw Error(shown(place) + " exists, so nothing was written.");
  }
  chapter.title = replace_matches(chapter.name(), "-", " ");
  chapter.title[0] = static_cast<char>(std::toupper(chapter.title[0]));
  return chapter;
}

std::string patch(const std::string& heading, const std::string& file, const std::string& solution,
                  const std::string& fix) {
  const WorkDir folder;
  write_sources({{"a", solution}, {"b", fix}}, folder.path());
  const Outcome diff =
      run({.words = {"diff", "-U1", "-L", "a/" + file, "-L", "b/" + file, "a", "b"},
           .directory = folder.path()});
  if (diff.code != 1) throw Error("diff failed: " + diff.output);
  return heading + "\n\n" + diff.output;
}

}  // namespace

int new_chapter(const std::string& typed) {
  const Chapter chapter = chapter_called(typed);
  const std::string file = replace_matches(chapter.name(), "-", "_") + ".cu";
  const auto filled = [&](const std::string& name) {
    std::string text = read_file(root() / paths::chapter_template / (name + ".in"));
    text = replace_matches(text, "@FILE@", file);
    text = replace_matches(text, "@TITLE@", chapter.title);
    return replace_matches(text, "@NUMBER@", std::to_string(chapter.number()));
  };
  const auto fetching = [&](const char* index) {
    return replace_matches(filled("program.cu"), "@INDEX@", index);
  };
  const std::string starter = fetching("count - i"), solution = fetching("count - 1 - i");
  const std::pair<fs::path, std::string> files[] = {
      {chapter.folder() / file, starter},
      {chapter.starter() / file, starter},
      {chapter.solution() / file, solution},
      {chapter.checks() / "check.cpp", filled("check.cpp")},
      {chapter.facts(), filled("facts.toml")},
      {chapter.checks() / "wrong/forwards.patch",
       patch("Gets rid of the 0, and of the reversal.\nReason: wrong-values", file, solution,
             fetching("i"))},
      {chapter.checks() / "wrong/four-only.patch",
       patch("Suits the list in main() alone.\nReason: wrong-values", file, solution,
             fetching("count == 4 ? 3 - i : i"))},
      {chapter.checks() / "right/next-index.patch",
       patch("Counts back from the end.", file, solution, fetching("count - (i + 1)"))},
      {chapter.page(), filled("page.md")},
      {chapter.fix_page(), filled("fix.md")}};
  for (const auto& [path, text] : files) {
    write_file(path, text);
    fmt::print("{}\n", shown(path));
  }
  // Last, since every command reads the chapters that it lists.
  std::vector<std::string> ids = lines_of(read_file(root() / paths::chapter_list));
  ids.push_back(chapter.id);
  write_file(root() / paths::chapter_list, join(ids, "\n") + "\n");
  fmt::print(
      "\n{} is in {}. Make it your own, and after each change: ./workbook verify {}\n"
      "./workbook book fills in the generated parts of its pages.\n",
      chapter.id, paths::chapter_list.string(), chapter.number());
  return 0;
}

}  // namespace workbook
