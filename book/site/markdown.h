// Writing Markdown and HTML in which text stays text.
#pragma once

#include <string>
#include <string_view>

namespace workbook::book {

// Means the same in Markdown, a table cell, HTML and an attribute, and is on one line.
std::string escaped(std::string_view text);

// As escaped(), but names from a program, and what stands between backticks, are set as code.
std::string with_code(std::string_view text);

std::string code_block(std::string_view language, std::string_view text);

// A line of small print that belongs to the block after it.
std::string label(std::string_view html);

// Markdown between these two is folded away.
std::string open_fold(std::string_view kind, std::string_view summary);
inline constexpr const char* close_fold = "\n</details>\n";

}  // namespace workbook::book
