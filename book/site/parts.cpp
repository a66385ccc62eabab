#include "parts.h"

#include <fmt/format.h>

#include <cctype>

#include "errors.h"
#include "markdown.h"

namespace workbook::book {

const Parts& parts() {
  static const Parts all = {
      {"compare", {2, 2, compare}},
      {"contents", {0, 0, contents}},
      {"facts", {0, 0, facts}},
      {"fix", {0, 0, fix}},
      {"fix-link", {0, 0, fix_link}},
      {"fixes", {0, 0, fixes}},
      {"hints", {0, 0, hints}},
      {"include", {1, 3, include}},
      {"live", {1, 24, live_figure}},
      {"output", {1, 1, output}},
      {"refusals", {0, 0, refusals}},
      {"route", {1, 1, route}},
      {"sampler", {0, 24, sampler_figure}},
      {"solution", {1, 3, solution}},
      {"source", {1, 3, source}},
      {"syllabus", {1, 30, syllabus}},
      {"symptoms", {0, 0, symptom_index}},
      {"task", {0, 0, task}},
      {"verdict", {0, 1, verdict}},
  };
  return all;
}

const Chapter& chapter_of(const Page& page) {
  if (page.chapter == nullptr) throw Error("This part is for a chapter's page.");
  return *page.chapter;
}

void require_fix(const Page& page) {
  if (page.file.parent_path() != paths::fixes)
    throw Error(fmt::format("Only a page in {} may quote the solution.", paths::fixes.string()));
}

std::string link_to(const Chapter& chapter) {
  std::string title = chapter.title;
  if (!chapter.topic.empty()) {
    title[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(title[0])));
    title = chapter.topic + ": " + title;
  }
  return fmt::format("[{:02} {}]({}.md)", chapter.number(), escaped(title), chapter.id);
}

std::string attach(Page& page, const std::string& name, std::string content) {
  page.pictures[paths::generated / name] = std::move(content);
  return (paths::generated / name).lexically_relative(page.file.parent_path());
}

}  // namespace workbook::book
