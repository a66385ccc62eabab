#include <fmt/format.h>

#include "backup.h"
#include "commands.h"
#include "starter.h"

namespace workbook {

int reset_command(const Options& options) {
  const Chapter& chapter = named_or_current(options.chapter, options.backend);
  const Sources starter = true_starter(chapter);
  if (starter != read_sources(chapter.starter())) {
    fmt::print("{} has been changed, so the starter is taken as it was published.\n",
               shown(chapter.starter()));
  }
  forget_hints(chapter);
  if (state_of_files(chapter) == fingerprint(starter)) {
    fmt::print("{} is the starter already.\n", shown(chapter.folder()));
    return 0;
  }
  if (fs::exists(chapter.folder())) {
    fmt::print("Your version is saved in {}\n", shown(back_up(chapter.folder())));
  }
  replace_content(chapter.folder(), starter);
  fmt::print("{} is the starter again.\n", shown(chapter.folder()));
  return 0;
}

}  // namespace workbook
