#include "verdict.h"

#include <fmt/format.h>

#include "sources.h"
#include "terminal.h"
#include "text.h"

namespace workbook {

std::string to_string(State state) {
  constexpr const char* names[] = {"solved", "to do", "not solved", "cannot check"};
  return names[static_cast<int>(state)];
}

std::string files_to_edit(const Chapter& chapter) {
  std::vector<std::string> names;
  for (const auto& [name, text] : read_sources(chapter.starter())) names.push_back(name);
  if (names.size() == 1) return shown(chapter.folder() / names[0]);
  return fmt::format("{}/ ({})", shown(chapter.folder()), join(names, ", "));
}

std::string headline(const Chapter& chapter, const Verdict& verdict, const Presentation& how) {
  const State state = verdict.state == State::to_do && !how.lenient ? State::broken : verdict.state;
  const Style style = verdict.solved()        ? Style::green
                      : state == State::to_do ? Style::yellow
                                              : Style::red;
  return fmt::format("{}: {} ({})", styled(Style::bold, chapter.id, how.colour),
                     styled(style, to_string(state), how.colour), describe(verdict.backend));
}

std::string present(const Chapter& chapter, const Verdict& verdict, const Presentation& how) {
  std::vector<std::string> paragraphs;
  const auto quote = [&](const char* heading, const std::string& text, size_t most_lines) {
    if (text.empty()) return;
    paragraphs.push_back(styled(Style::cyan, heading, how.colour) + "\n" +
                         indent(excerpt(printable(text), most_lines), 2));
  };
  if (verdict.state == State::to_do)
    paragraphs.push_back(wrap("Symptom: " + chapter.symptom.summary));
  if (!verdict.solved()) {
    quote("The program prints:", verdict.output, 12);
    paragraphs.push_back(wrap(excerpt(printable(verdict.failure.text), 60)));
  }
  // Without the quoted source and the notes, which would push the verdict off the screen.
  std::vector<std::string> warnings = lines_of(verdict.warnings);
  std::erase_if(warnings,
                [](const std::string& line) { return !contains_match(line, ": warning"); });
  quote("The compiler warns:", join(warnings, "\n"), 8);
  std::vector<std::string> findings;
  findings.reserve(verdict.findings.size());
  for (const std::string& finding : verdict.findings) findings.push_back(wrap(finding, 74));
  quote("texsim found:", join(findings, "\n"), 16);
  if (!verdict.notes.empty()) paragraphs.push_back(printable(join(verdict.notes, "\n")));

  std::vector<std::string> steps;
  const auto step = [&](const char* label, const std::string& text) {
    steps.push_back(styled(Style::dim, fmt::format("{:9}", label), how.colour) + text);
  };
  if (!how.picture_path.empty())
    step("Picture", how.picture_path + " (expected, yours, difference)");
  if (how.next_steps && !verdict.solved()) {
    paragraphs.push_back(wrap("Your task: " + chapter.task));
    step("Edit", files_to_edit(chapter));
    step("Read", shown(chapter.page()));
    step("Stuck?", fmt::format("./workbook hint {}", chapter.number()));
  } else if (how.next_steps && fs::exists(chapter.solution())) {
    step("Compare", fmt::format("./workbook solution {}", chapter.number()));
  }
  if (!steps.empty()) paragraphs.push_back(join(steps, "\n"));

  std::string text = headline(chapter, verdict, how) + "\n";
  if (!paragraphs.empty()) text += "\n" + indent(join(paragraphs, "\n\n"), 2) + "\n";
  return text;
}

}  // namespace workbook
