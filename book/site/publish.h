// Puts a built site where the user asked for it. mdBook itself would empty that folder first.
#pragma once

#include "files.h"

namespace workbook::book {

// Throws unless the folder is new, holds only hidden files, or holds an earlier site.
void check_destination(const fs::path& folder);

// Replaces the files of an earlier site, and keeps all others, such as .git and CNAME.
void publish(const fs::path& site, const fs::path& folder);

}  // namespace workbook::book
