// Parts that quote the recorded GPU run, or texsim where there is none.
#include <fmt/format.h>

#include <algorithm>

#include "build.h"
#include "errors.h"
#include "judge.h"
#include "markdown.h"
#include "parts.h"
#include "revision.h"
#include "text.h"
#include "toml_file.h"

namespace workbook::book {
namespace {

// For a chapter that has not been on a GPU yet. `program` is "starter" or "solution".
const Verdict& simulated(const Chapter& chapter, const std::string& program) {
  static std::map<std::string, Verdict> verdicts;
  const Sources sources =
      read_sources(program == "starter" ? chapter.starter() : chapter.solution());
  const std::string key = judge_revision(chapter) + fingerprint(sources);
  if (!verdicts.contains(key)) {
    prepare(Backend::cpu, {&chapter});
    const Verdict verdict = judge(chapter, sources, {.keep_pictures = true});
    if (verdict.state == State::cannot_check) throw Error(verdict.failure.text);
    verdicts[key] = verdict;
  }
  return verdicts.at(key);
}

bool is_recorded(const Chapter& chapter) { return fs::exists(chapter.record() / "run.toml"); }

std::string picture(const Chapter& chapter, const std::string& program, const std::string& name) {
  if (is_recorded(chapter))
    return read_file(chapter.record() / fmt::format("{}-{}", program, name));
  const auto& pictures = simulated(chapter, program).pictures;
  if (!pictures.contains(name)) throw Error(fmt::format("The {} writes no {}.", program, name));
  return pictures.at(name);
}

// `key` is a path within run.toml. `cut` is a pattern for the first line to leave out.
std::string quote(const Chapter& chapter, const std::string& key, std::string_view what,
                  const std::string& cut = "") {
  std::string text, where = "from texsim, on the CPU; not yet run on a GPU";
  if (is_recorded(chapter)) {
    const toml::table run = read_toml(chapter.record() / "run.toml");
    if (!run.at_path(key)) throw Error(fmt::format("The record has no {}.", key));
    text = run.at_path(key).value_or("");
    where = fmt::format("on an {}, CUDA {}", run["card"].value_or(""), run["toolkit"].value_or(""));
  } else if (key == "verdict") {
    text = wrap(simulated(chapter, "starter").failure.text) + "\n";
  } else {
    text = simulated(chapter, key.substr(key.find('.') + 1)).output;
  }
  if (!cut.empty()) {
    auto lines = lines_of(text);
    const auto end = std::ranges::find_if(
        lines, [&](const std::string& line) { return contains_match(line, cut); });
    if (end == lines.end()) throw Error(fmt::format("The record's {} has no \"{}\".", key, cut));
    text = join({lines.begin(), end}, "\n") + "\n...";
  }
  return label(fmt::format("{} {}", what, where)) +
         code_block("text", text.empty() ? "(nothing)" : text);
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
  const std::string description =
      html(arguments[1]) + (is_recorded(chapter) ? "" : " Drawn by texsim, on the CPU.");
  const auto side = [&](const char* program, const char* caption) {
    const std::string address =
        attach(page, fmt::format("{}-{}-{}", chapter.id, program, arguments[0]),
               picture(chapter, program, arguments[0]));
    return fmt::format("<div><img src=\"{0}\" alt=\"{1} picture. {2}\"><div>{1}</div></div>\n",
                       html(address), caption, html(arguments[1]));
  };
  std::string sides = side("starter", chapter.staged ? "Starting" : "Broken");
  if (fs::exists(chapter.solution()))
    sides += side("solution", chapter.staged ? "Finished" : "Fixed");
  return fmt::format(
      "<figure class=\"compare\"><div class=\"sides\">\n{}</div>\n"
      "<figcaption>{}</figcaption>\n</figure>\n",
      sides, description);
}

}  // namespace workbook::book
