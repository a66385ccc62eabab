#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands.h"
#include "terminal.h"

namespace workbook {

std::string progress_bar(const std::vector<Progress>& progress) {
  const size_t solved = std::ranges::count(progress, Progress::solved);
  return fmt::format("{} {} of {} solved", bar(solved, progress.size()), solved, progress.size());
}

std::vector<const Chapter*> opened_by(const Chapter& chapter,
                                      const std::vector<Progress>& progress) {
  const auto is_open = [&](const Chapter& project) {
    for (size_t i = 0; i < progress.size(); ++i) {
      const bool needed = std::ranges::count(project.after, chapters()[i].number()) > 0;
      if (needed && progress[i] != Progress::solved) return false;
    }
    return true;
  };
  std::vector<const Chapter*> projects;
  for (size_t i = 0; i < progress.size(); ++i) {
    const Chapter& project = chapters()[i];
    const bool needs_it = std::ranges::count(project.after, chapter.number()) > 0;
    if (needs_it && progress[i] != Progress::solved && is_open(project))
      projects.push_back(&project);
  }
  return projects;
}

std::string list_text(const std::vector<Progress>& progress) {
  std::string text, part;
  for (size_t i = 0; i < progress.size(); ++i) {
    const Chapter& chapter = chapters()[i];
    if (chapter.part != part) text += styled(Style::bold, part = chapter.part) + "\n";
    const std::string state = progress[i] == Progress::solved    ? styled(Style::green, "solved ")
                              : progress[i] == Progress::started ? styled(Style::yellow, "started")
                                                                 : "to do  ";
    text +=
        fmt::format("  {}  {:20} {:>2} min  {}", state, chapter.id, chapter.minutes, chapter.title);
    text +=
        chapter.after.empty() ? "\n" : fmt::format(" (after {})\n", fmt::join(chapter.after, " "));
  }
  return text;
}

int list_command(const Options& options) {
  const auto progress = all_progress(options.backend);
  fmt::print("{}\n", list_text(progress));
  if (!routes().empty())
    fmt::print("{}: ./workbook watch --route NAME\n", styled(Style::bold, "Shorter routes"));
  for (const auto& [name, stops] : routes()) {
    fmt::print("  {:11}", name);
    for (const Chapter* stop : stops) fmt::print(" {}", stop->number());
    fmt::print("\n");
  }
  fmt::print("\n{}\n", progress_bar(progress));
  return 0;
}

}  // namespace workbook
