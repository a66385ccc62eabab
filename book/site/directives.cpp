#include "directives.h"

#include <fmt/format.h>

#include <algorithm>

#include "errors.h"
#include "markdown.h"

namespace workbook::book {

const Directives& directives() {
  static const Directives all = {
      {"answer", {0, 0, [](Page&, const Arguments&) { return std::string(); }, "Answer"}},
      {"compare", {2, 2, compare}},
      {"contents", {0, 0, contents}},
      {"facts", {0, 0, facts}},
      {"fix", {0, 0, fix, "Show the fix"}},
      {"hints", {0, 0, hints}},
      {"include", {1, 3, include}},
      {"live", {1, 24, live_figure}},
      {"output", {1, 1, output}},
      {"sampler", {0, 24, sampler_figure}},
      {"solution", {1, 3, solution}},
      {"source", {1, 3, source}},
      {"syllabus", {1, 30, syllabus}},
      {"symptoms", {0, 0, symptom_index}},
      {"table", {1, 1, table}},
      {"task", {0, 0, task}},
      {"verdict", {0, 1, verdict}},
  };
  return all;
}

const Chapter& chapter_of(const Page& page) {
  if (page.chapter == nullptr) throw Error("This directive is for a chapter's page.");
  return *page.chapter;
}

void require_fix(const Page& page) {
  if (std::ranges::count(page.folds, "fix") == 0) {
    throw Error("Only the fix may quote the solution, which a student edition lacks.");
  }
}

std::string link_to(const Chapter& chapter) {
  return fmt::format("[{:02} {}]({}.md)", chapter.number(), escaped(chapter.title), chapter.id);
}

}  // namespace workbook::book
