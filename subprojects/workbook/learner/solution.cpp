#include <fmt/format.h>

#include "commands.h"
#include "terminal.h"
#include "text.h"

namespace workbook {

std::string solution_text(const Chapter& chapter) {
  if (!fs::exists(chapter.solution())) throw Error("This edition has no solutions.");
  // From copies, so that line endings and stray files make no difference.
  const WorkDir folder;
  write_sources(read_sources(chapter.folder()), folder.path() / "yours");
  write_sources(read_sources(chapter.solution()), folder.path() / "solution");
  const Outcome diff =
      run({.words = {"diff", "-ruN", "yours", "solution"}, .directory = folder.path()});
  if (diff.ok()) return fmt::format("Your {} is the same as the solution.\n", chapter.id);
  if (diff.code != 1) throw Error(diff.output);

  std::string text;
  for (const std::string& line : lines_of(printable(diff.output))) {
    if (line.starts_with("diff ")) continue;
    if (contains_match(line, "^(--- \"?yours|\\+\\+\\+ \"?solution)/")) {
      text += styled(Style::bold, line.substr(0, line.find('\t')));
    } else if (line.starts_with('+') || line.starts_with('-')) {
      text += styled(line.starts_with('+') ? Style::green : Style::red, line);
    } else {
      text += line.starts_with('@') ? styled(Style::cyan, line) : line;
    }
    text += "\n";
  }
  return text;
}

int solution_command(const Options& options) {
  fmt::print("{}", solution_text(named_or_current(options.chapter, options.backend)));
  return 0;
}

}  // namespace workbook
