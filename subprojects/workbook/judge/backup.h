// Keeps a learner's work before a command replaces it. On a full disk, neither step does half.
#pragma once

#include "sources.h"

namespace workbook {

// Copies all of the folder to a new backups/NAME/N in that copy of the workbook, and returns that.
// Backups are outside the build folder, which people delete.
fs::path back_up(const fs::path& folder, const fs::path& copy = root());

// Leaves only these files in it. The folder itself stays: a shell or an editor may be in it.
void replace_content(const fs::path& folder, const Sources& sources);

}  // namespace workbook
