// A page of the book as text for a terminal.
#pragma once

#include <string>
#include <string_view>

namespace workbook {

// The hints are left out, and a picture becomes its description.
std::string plain_page(std::string_view markdown, bool colour);

}  // namespace workbook
