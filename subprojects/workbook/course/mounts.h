// Which of this machine's files a sandbox sees.
#pragma once

#include <string>
#include <vector>

#include "backend.h"
#include "files.h"

namespace workbook::course {

using Words = std::vector<std::string>;

struct Mounts {
  Words options;                 // bubblewrap's
  std::vector<fs::path> covers;  // to be made read-only once all else is mounted
};

// A read-only view of the system, the compilers and the back end. A secret
// folder is covered up if it lies within one of those.
Mounts toolchain_mounts(Backend backend, const std::vector<fs::path>& secrets);

}  // namespace workbook::course
