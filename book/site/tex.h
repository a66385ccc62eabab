// Formulas as MathML, which a browser sets with no script and no download.
#pragma once

#include <string>
#include <string_view>

namespace workbook::book {

// Takes the part of TeX that a lesson needs, and throws an Error that names anything else.
std::string to_mathml(std::string_view tex, bool display);

}  // namespace workbook::book
