#include "verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sources.h"
#include "terminal.h"
#include "text.h"

namespace workbook {
namespace {

// On a short screen, the last of these are the first to go.
enum Priority {
  steps,
  notes,
  failure,
  first_task,
  stages,
  findings,
  symptom,
  task,
  output,
  warnings
};

struct Paragraph {
  std::string text;
  Priority priority;
};

// Each paragraph takes a blank line too. Prose is kept whole or left out, and the rest is cut
// short.
std::vector<Paragraph> fitted(std::vector<Paragraph> paragraphs, size_t rows) {
  for (int priority = steps; priority <= warnings; ++priority) {
    const auto paragraph = std::ranges::find(paragraphs, priority, &Paragraph::priority);
    if (paragraph == paragraphs.end()) continue;
    size_t height = lines_of(paragraph->text).size() + 1;
    if (height > rows) {
      const bool prose = priority == first_task || priority == task || priority == symptom;
      if (prose || rows < 5) {
        paragraphs.erase(paragraph);
        continue;
      }
      paragraph->text = excerpt(paragraph->text, rows - 2);
      height = rows;
    }
    rows -= height;
  }
  return paragraphs;
}

}  // namespace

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
  return fmt::format("{}: {} ({}{})", styled(Style::bold, chapter.id, how.colour),
                     styled(style, to_string(state), how.colour), describe(verdict.backend),
                     verdict.provisional ? "; provisional, until the GPU has run it" : "");
}

std::string present(const Chapter& chapter, const Verdict& verdict, const Presentation& how) {
  std::vector<Paragraph> paragraphs;
  const auto quote = [&](const char* heading, const std::string& text, size_t most_lines,
                         Priority priority) {
    if (text.empty()) return;
    paragraphs.push_back({styled(Style::cyan, heading, how.colour) + "\n" +
                              indent(excerpt(printable(text), most_lines), 2),
                          priority});
  };
  const bool wrong = verdict.state == State::to_do || verdict.state == State::broken;
  if (verdict.state == State::to_do && verdict.notes.empty())
    paragraphs.push_back(
        {wrap((chapter.staged ? "" : "Symptom: ") + chapter.symptom.summary), symptom});
  // An exception that main() prints is often the one that the checks met.
  std::vector<std::string> lines = lines_of(verdict.output);
  if (!lines.empty() && verdict.failure.text.ends_with("\n" + lines.back())) lines.pop_back();
  if (wrong) quote("The program prints:", join(lines, "\n"), 12, output);
  lines.clear();
  for (const auto& [name, held] : verdict.stages) lines.push_back((held ? "[x] " : "[ ] ") + name);
  if (wrong && !lines.empty()) paragraphs.push_back({printable(join(lines, "\n")), stages});
  if (!verdict.solved()) {
    const std::string count =
        verdict.checks == 0
            ? ""
            : fmt::format("{} of {} checks {}.\n", verdict.checks_held, verdict.checks,
                          verdict.checks_held == 1 ? "holds" : "hold");
    paragraphs.push_back({count + wrap(excerpt(printable(verdict.failure.text), 60)), failure});
  }
  // Without the quoted source and the notes, which would push the verdict off the screen.
  lines = lines_of(verdict.warnings);
  std::erase_if(lines, [](const std::string& line) { return !contains_match(line, ": warning"); });
  quote("The compiler warns:", wrap(join(lines, "\n"), 74), 8, warnings);
  lines.clear();
  std::set<std::string> said;
  for (const Failure& finding : verdict.findings) {
    const std::string without_place = finding.text.substr(finding.text.find(": ") + 1);
    if (said.insert(without_place).second) lines.push_back(finding.text);
  }
  quote("texsim found:", wrap(join(lines, "\n"), 74), 16, findings);
  if (!verdict.notes.empty()) paragraphs.push_back({printable(join(verdict.notes, "\n")), notes});

  lines.clear();
  const auto step = [&](const char* label, const std::string& text) {
    lines.push_back(styled(Style::dim, fmt::format("{:9}", label), how.colour) + text);
  };
  if (!how.picture_path.empty())
    step("Picture", how.picture_path + " (expected, yours, difference)");
  if (how.next_steps && wrong) {
    paragraphs.push_back(
        {wrap("Your task: " + chapter.task), verdict.state == State::to_do ? first_task : task});
    step("Edit", files_to_edit(chapter));
    step("Read", fmt::format("./workbook read {}", chapter.number()));
    step("Stuck?", fmt::format("./workbook hint {}", chapter.number()));
  } else if (how.next_steps && verdict.solved() && fs::exists(chapter.solution())) {
    step("Compare", fmt::format("./workbook solution {}", chapter.number()));
    step("Read", fmt::format("./workbook read {} --fix", chapter.number()));
  }
  if (!lines.empty()) paragraphs.push_back({join(lines, "\n"), steps});

  std::string text = headline(chapter, verdict, how) + "\n";
  for (const Paragraph& paragraph : fitted(std::move(paragraphs), how.rows - 1))
    text += "\n" + indent(paragraph.text, 2) + "\n";
  return text;
}

}  // namespace workbook
