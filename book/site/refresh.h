// Brings the generated parts of all pages up to date.
#pragma once

#include <string>
#include <vector>

#include "page.h"

namespace workbook::book {

struct Changes {
  Files stale;                        // pages and pictures, as they should be
  std::vector<fs::path> unused;       // generated pictures that no page shows
  std::vector<std::string> problems;  // a page that has one is left alone
};

Changes find_changes();
void write_changes(const Changes& changes);

}  // namespace workbook::book
