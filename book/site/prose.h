// What happens within a paragraph.
#pragma once

#include <string>
#include <string_view>

#include "page.h"

namespace workbook::book {

// Formulas become MathML, and a link to a chapter that this edition lacks becomes its text. Code
// spans and the alternative texts of pictures are left alone.
std::string render_prose(Page& page, std::string_view paragraph);

}  // namespace workbook::book
