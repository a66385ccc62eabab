// The editor that runs the chapters in a browser. It is made of book/lab.
#pragma once

#include <string>

namespace workbook::book {

// Puts its files among the pages, and returns the script that tells the theme of them. Empty if its
// tools are not installed.
std::string build_editor();

void remove_editor();

}  // namespace workbook::book
