// Directives that quote the recorded GPU run.
#include <fmt/format.h>

#include <algorithm>

#include "directives.h"
#include "errors.h"
#include "markdown.h"
#include "text.h"
#include "toml_file.h"

namespace workbook::book {
namespace {

std::string recorded(const Chapter& chapter, const std::string& file) {
  if (!fs::exists(chapter.record())) {
    throw Error(fmt::format("There is no GPU record. Run ./workbook record {}.", chapter.number()));
  }
  return read_file(chapter.record() / file);
}

// `key` is a path within run.toml. `cut` is a pattern for the first line to leave out.
std::string quote(const Chapter& chapter, const std::string& key, std::string_view what,
                  const std::string& cut = "") {
  const toml::table run = toml::parse(recorded(chapter, "run.toml"));
  if (!run.at_path(key)) throw Error(fmt::format("The record has no {}.", key));
  std::string text = run.at_path(key).value_or("");
  if (!cut.empty()) {
    auto lines = lines_of(text);
    const auto end = std::ranges::find_if(
        lines, [&](const std::string& line) { return contains_match(line, cut); });
    if (end == lines.end()) throw Error(fmt::format("The record's {} has no \"{}\".", key, cut));
    text = join({lines.begin(), end}, "\n") + "\n...";
  }
  return label(fmt::format("{} on an {}, CUDA {}", what, escaped(run["card"].value_or("")),
                           escaped(run["toolkit"].value_or("")))) +
         code_block("text,output", text.empty() ? "(nothing)" : text);
}

}  // namespace

std::string output(Page& page, const Arguments& arguments) {
  const std::string& program = arguments[0];
  if (program != "starter" && program != "solution") throw Error("Say starter or solution.");
  if (program == "solution") require_fix(page);
  return quote(chapter_of(page), "outputs." + program,
               program == "starter" ? "Output" : "The solution's output");
}

std::string verdict(Page& page, const Arguments& arguments) {
  return quote(chapter_of(page), "verdict", "The verdict", join(arguments, ""));
}

std::string compare(Page& page, const Arguments& arguments) {
  const Chapter& chapter = chapter_of(page);
  const std::string description = with_code(arguments[1]);
  const auto side = [&](const char* program, const char* caption) {
    const std::string file = fmt::format("{}-{}", program, arguments[0]);
    const std::string path = fmt::format("record/{}-{}", chapter.id, file);
    page.attachments[path] = recorded(chapter, file);
    return fmt::format("<div><img src=\"{0}\" alt=\"{1} picture. {2}\"><span>{1}</span></div>",
                       escaped(path), caption, escaped(arguments[1]));
  };
  std::string sides = side("starter", "Broken");
  if (fs::exists(chapter.solution())) sides += side("solution", "Fixed");
  return fmt::format(
      "<figure class=\"compare\"><div class=\"sides\">{}</div>"
      "<figcaption>{}</figcaption></figure>\n",
      sides, description);
}

}  // namespace workbook::book
