#include <fmt/format.h>

#include "backup.h"
#include "commands.h"

namespace workbook {

int reset_command(const Options& options) {
  const Chapter& chapter = named_or_current(options.chapter, options.backend);
  forget_hints(chapter);
  if (known_progress(chapter, {}) == Progress::untouched) {
    fmt::print("{} is the starter already.\n", shown(chapter.folder()));
    return 0;
  }
  if (fs::exists(chapter.folder())) {
    fmt::print("Your version is saved in {}\n", shown(back_up(chapter.folder())));
    // The folder itself stays: a shell or an editor may be in it.
    for (const auto& entry : fs::directory_iterator(chapter.folder())) fs::remove_all(entry);
  }
  write_sources(read_sources(chapter.starter()), chapter.folder());
  fmt::print("{} is the starter again.\n", shown(chapter.folder()));
  return 0;
}

}  // namespace workbook
