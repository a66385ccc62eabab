// The book as mdBook gets it: book/, with every page expanded.
#pragma once

#include <string>
#include <vector>

#include "page.h"

namespace workbook::book {

struct Draft {
  Files files;                        // by their paths beside book.toml
  std::vector<std::string> problems;  // faults of the sources
  std::vector<std::string> gaps;      // what this edition or this machine cannot supply
};

Draft make_draft();

// Leaves alone the files that are the same, so that a server sees only real changes.
void write_draft(const Draft& draft, const fs::path& folder);

}  // namespace workbook::book
