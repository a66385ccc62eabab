#include "lock.h"

#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "errors.h"
#include "process.h"

namespace workbook {

FileLock::FileLock(const std::vector<fs::path>& files, const std::stop_token& stop,
                   const char* notice) {
  const auto taken = [this](const fs::path& path) { return try_lock(path); };
  for (int tries = 0; std::ranges::none_of(files, taken); ++tries) {
    throw_if_interrupted();
    if (stop.stop_requested()) throw Cancelled{};
    if (tries == 400) std::fputs(notice, stderr);
    usleep(5000);
  }
}

bool FileLock::try_lock(const fs::path& path) {
  file_.reset(std::fopen(path.c_str(), "ae"));
  if (file_ && flock(fileno(file_.get()), LOCK_EX | LOCK_NB) == 0) return true;
  if (file_ && errno == EWOULDBLOCK) return false;
  throw Error(fmt::format("Cannot lock {}: {}.", shown(path), std::strerror(errno)));
}

}  // namespace workbook
