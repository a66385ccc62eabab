#include <fmt/format.h>

#include <algorithm>

#include "commands.h"
#include "terminal.h"

namespace workbook {

std::string progress_bar(const std::vector<Progress>& progress) {
  const size_t solved = std::ranges::count(progress, Progress::solved);
  return fmt::format("{} {} of {} solved", bar(solved, progress.size()), solved, progress.size());
}

std::string list_text(const std::vector<Progress>& progress) {
  std::string text, part;
  for (size_t i = 0; i < progress.size(); ++i) {
    const Chapter& chapter = chapters()[i];
    if (chapter.part != part) text += styled(Style::bold, part = chapter.part) + "\n";
    const std::string state = progress[i] == Progress::solved    ? styled(Style::green, "solved ")
                              : progress[i] == Progress::started ? styled(Style::yellow, "started")
                                                                 : "to do  ";
    text += fmt::format("  {}  {:20} {:>2} min  {}\n", state, chapter.id, chapter.minutes,
                        chapter.title);
  }
  return text;
}

int list_command(const Options& options) {
  const auto progress = all_progress(options.backend);
  fmt::print("{}\n{}\n", list_text(progress), progress_bar(progress));
  return 0;
}

}  // namespace workbook
