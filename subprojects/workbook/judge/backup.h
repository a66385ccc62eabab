// Keeps a learner's work before a command replaces it.
#pragma once

#include "files.h"

namespace workbook {

// Copies all of the folder to a new backups/NAME/N, and returns that. Backups are outside the build
// folder, which people delete.
fs::path back_up(const fs::path& folder);

}  // namespace workbook
