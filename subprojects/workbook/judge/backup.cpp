#include "backup.h"

namespace workbook {

fs::path back_up(const fs::path& folder) {
  const fs::path backups = root() / paths::backups / folder.filename();
  fs::create_directories(backups);
  int number = 1;
  while (!fs::create_directory(backups / std::to_string(number))) ++number;
  fs::path backup = backups / std::to_string(number);
  // Resolved first: if the folder is itself a link, its content is what has to be kept.
  fs::copy(fs::canonical(folder), backup,
           fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  return backup;
}

}  // namespace workbook
