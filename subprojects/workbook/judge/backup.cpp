#include "backup.h"

#include <fmt/format.h>
#include <unistd.h>

#include "errors.h"

namespace workbook {

fs::path back_up(const fs::path& folder, const fs::path& copy) {
  const fs::path backups = copy / paths::backups / folder.filename();
  // It gets its number only once it is whole.
  const fs::path draft = backups / fmt::format(".draft-{}", getpid());
  try {
    fs::create_directories(backups);
    // Resolved first: if the folder is itself a link, its content is what has to be kept.
    fs::copy(fs::canonical(folder), draft,
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    int number = 1;
    while (fs::exists(backups / std::to_string(number))) ++number;
    fs::rename(draft, backups / std::to_string(number));
    return backups / std::to_string(number);
  } catch (const fs::filesystem_error& error) {
    std::error_code ignored;
    fs::remove_all(draft, ignored);
    throw Error(fmt::format("Cannot save {} under {}: {}. It is as it was.", shown(folder),
                            shown(backups), error.code().message()));
  }
}

void replace_content(const fs::path& folder, const Sources& sources) {
  const fs::path draft = folder / fmt::format(".new-{}", getpid());
  try {
    write_sources(sources, draft);
  } catch (const std::exception&) {
    std::error_code ignored;
    fs::remove_all(draft, ignored);
    throw;
  }
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path() != draft) fs::remove_all(entry);
  }
  for (const auto& entry : fs::directory_iterator(draft)) {
    fs::rename(entry, folder / entry.path().filename());
  }
  fs::remove(draft);
}

}  // namespace workbook
