// Directives that draw on the chapters' facts.toml.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "directives.h"
#include "markdown.h"
#include "text.h"
#include "verdict.h"

namespace workbook::book {
namespace {

// A title gives nothing away, so the chapter's name follows it. Where a symptom has several causes,
// the summaries tell them apart.
std::string links_to(const std::vector<const Chapter*>& cases) {
  std::vector<std::string> links;
  links.reserve(cases.size());
  for (const Chapter* chapter : cases) {
    links.push_back(link_to(*chapter) + " (" + replace_matches(chapter->name(), "-", " ") + ")" +
                    (cases.size() > 1 ? ": " + with_code(chapter->symptom.summary) : ""));
  }
  return join(links, "<br>");
}

// As in a printed index, "a shifted image" stands under S.
std::string sort_key(std::string seen) {
  std::ranges::transform(seen, seen.begin(), [](unsigned char c) { return std::tolower(c); });
  return replace_matches(replace_matches(seen, "^(a|an|the) ", ""), "[`\"']", "");
}

}  // namespace

std::string facts(Page& page, const Arguments&) {
  const Chapter& chapter = chapter_of(page);
  std::vector<std::string> seen;
  std::ranges::transform(chapter.symptom.seen_as, std::back_inserter(seen), with_code);
  return fmt::format(
      "<dl class=\"facts\">\n<dt>Chapter {}</dt> <dd>{}, about {} minutes</dd>\n"
      "<dt>Goal</dt> <dd>{}</dd>\n<dt>Seen as</dt> <dd>{}</dd>\n"
      "<dt>Edit</dt> <dd><code>{}</code></dd>\n</dl>\n",
      chapter.number(), escaped(chapter.part), chapter.minutes, with_code(chapter.objective),
      join(seen, " · "), escaped(files_to_edit(chapter)));
}

std::string task(Page& page, const Arguments&) {
  const Chapter& chapter = chapter_of(page);
  return fmt::format("<p class=\"task\">{}</p>\n\n{}", with_code(chapter.task),
                     code_block("sh", fmt::format("./workbook watch {}", chapter.number())));
}

std::string hints(Page& page, const Arguments&) {
  constexpr std::array titles = {"Hint 1: where to look", "Hint 2: the idea",
                                 "Hint 3: the fix in words"};
  std::string folds;
  for (size_t i = 0; i < chapter_of(page).hints.size(); ++i) {
    folds += fmt::format("{}<p>{}</p>\n{}\n", open_fold("hint", titles[i]),
                         with_code(chapter_of(page).hints.at(i)), close_fold);
  }
  return folds;
}

std::string contents(Page&, const Arguments&) {
  std::string list, part;
  for (const Chapter& chapter : chapters()) {
    if (chapter.part != part) list += fmt::format("\n# {}\n\n", escaped(chapter.part));
    part = chapter.part;
    list += fmt::format("- {}\n", link_to(chapter));
  }
  return list;
}

std::string symptom_index(Page&, const Arguments&) {
  struct Entry {
    std::string seen;
    std::vector<const Chapter*> cases;
  };
  constexpr std::array headings = {"An error name", "An odd number", "Other messages and results"};
  std::array<std::map<std::string, Entry>, headings.size()> groups;
  for (const Chapter& chapter : chapters()) {
    for (const std::string& seen : chapter.symptom.seen_as) {
      const int group = seen.starts_with("cudaError")      ? 0
                        : contains_match(seen, "^-?[0-9]") ? 1
                                                           : 2;
      Entry& entry = groups.at(group).try_emplace(sort_key(seen), Entry{seen, {}}).first->second;
      entry.cases.push_back(&chapter);
    }
  }
  std::string index;
  for (size_t group = 0; group < groups.size(); ++group) {
    if (groups[group].empty()) continue;
    index += fmt::format("\n## {}\n\n| You see | Read |\n|---|---|\n", headings[group]);
    for (const auto& [key, entry] : groups[group]) {
      index += fmt::format("| {} | {} |\n", with_code(entry.seen), links_to(entry.cases));
    }
  }
  return index;
}

}  // namespace workbook::book
