// Parts that draw on the chapters' facts.toml.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "markdown.h"
#include "parts.h"
#include "text.h"
#include "verdict.h"

namespace workbook::book {
namespace {

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

// Where a symptom has several causes, the summaries tell them apart.
std::string links_to(const std::string& seen, const std::vector<const Chapter*>& cases) {
  std::vector<std::string> links;
  if (contains_match(seen, "^cudaError[A-Za-z]+$"))
    links.push_back(fmt::format("[Its causes and cures](errors.md#{})", lower_case(seen)));
  for (const Chapter* chapter : cases) {
    links.push_back(link_to(*chapter) +
                    (cases.size() > 1 ? ". " + with_code(chapter->symptom.summary) : ""));
  }
  return join(links, "<br>");
}

// As in a printed index, "a shifted image" stands under S.
std::string sort_key(const std::string& seen) {
  return replace_matches(replace_matches(lower_case(seen), "^(a|an|the) ", ""), "[`\"']", "");
}

}  // namespace

std::string facts(Page& page, const Arguments&) {
  const Chapter& chapter = chapter_of(page);
  std::vector<std::string> seen;
  std::ranges::transform(chapter.symptom.seen_as, std::back_inserter(seen), with_code);
  std::vector<std::string> earlier;
  for (const Chapter& other : chapters()) {
    if (std::ranges::count(chapter.after, other.number()) > 0)
      earlier.push_back(fmt::format("[{:02}]({}.md)", other.number(), other.id));
  }
  std::string box = fmt::format("> **Chapter {}** · {} · about {} minutes\n>\n", chapter.number(),
                                escaped(chapter.part), chapter.minutes);
  const auto row = [&](const char* name, const std::string& text) {
    if (!text.empty()) box += fmt::format("> - **{}:** {}\n", name, text);
  };
  row("Goal", with_code(chapter.objective));
  row("Seen as", join(seen, " · "));
  row("After chapters", join(earlier, ", "));
  row("Edit", "`" + files_to_edit(chapter) + "`");
  return box;
}

std::string task(Page& page, const Arguments&) {
  const Chapter& chapter = chapter_of(page);
  return fmt::format("> {}\n\n{}", with_code(chapter.task),
                     code_block("sh", fmt::format("./workbook watch {}", chapter.number())));
}

std::string hints(Page& page, const Arguments&) {
  constexpr std::array titles = {"where to look", "the idea", "the fix in words"};
  std::vector<std::string> folds;
  for (const std::string& hint : chapter_of(page).hints) {
    folds.push_back(
        fmt::format("<details class=\"hint\"><summary>Hint {}: {}</summary>\n\n{}\n\n</details>",
                    folds.size() + 1, titles.at(folds.size()), with_code(hint)));
  }
  return join(folds, "\n");
}

// The anchors let a link to either section of the other page arrive here.
std::string fix_link(Page& page, const Arguments&) {
  const Chapter& chapter = chapter_of(page);
  return fmt::format(
      "<a id=\"spot-it-in-your-own-code\"></a><a id=\"questions\"></a>\n"
      "When you have solved it, go on to [{}](fixes/{}.md).",
      !fs::exists(chapter.solution()) ? "the questions"
      : chapter.staged                ? "our solution, and the questions"
                                      : "the fix, how to spot this fault, and the questions",
      chapter.id);
}

std::string contents(Page&, const Arguments&) {
  std::string list, part;
  for (const Chapter& chapter : chapters()) {
    if (chapter.part != part)
      list += fmt::format("{}# {}\n\n", list.empty() ? "" : "\n", escaped(chapter.part));
    part = chapter.part;
    list += fmt::format("- {}\n", link_to(chapter));
  }
  return list;
}

std::string fixes(Page&, const Arguments&) {
  std::string list = "- [The fixes](fixes.md)\n";
  for (const Chapter& chapter : chapters()) {
    if (fs::exists(chapter.fix_page()))
      list += fmt::format("  - [Fix for {:02}](fixes/{}.md)\n", chapter.number(), chapter.id);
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
    index += fmt::format("{}## {}\n\n| You see | Read |\n|---|---|\n", index.empty() ? "" : "\n",
                         headings[group]);
    for (const auto& [key, entry] : groups[group]) {
      index += fmt::format("| {} | {} |\n", cell(with_code(entry.seen)),
                           cell(links_to(entry.seen, entry.cases)));
    }
  }
  return index;
}

}  // namespace workbook::book
