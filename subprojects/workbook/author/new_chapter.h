// Writes a small chapter that already verifies, for its author to turn into their own.
#pragma once

#include <string>

namespace workbook {

// `typed` is `edge-cases`, which takes the next number, or `40-edge-cases`.
int new_chapter(const std::string& typed);

}  // namespace workbook
