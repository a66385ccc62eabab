// Getting hold of mdBook.
#pragma once

#include "files.h"

namespace workbook::book {

// From PATH, or installed from conda-forge into the build folder. Throws an Error that says how.
fs::path find_mdbook();

}  // namespace workbook::book
