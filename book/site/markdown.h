// Writing Markdown in which text stays text, and which reads well in an editor.
#pragma once

#include <string>
#include <string_view>

namespace workbook::book {

// On one line.
std::string escaped(std::string_view text);

// As escaped(), but names from a program, and what stands between backticks, are set as code.
std::string with_code(std::string_view text);

// Markdown, made safe for a table.
std::string cell(const std::string& markdown);

// For HTML's text and attributes.
std::string html(std::string_view text);

std::string code_block(std::string_view language, std::string_view text);

// A line of small print that belongs to the block after it.
std::string label(std::string_view text);

}  // namespace workbook::book
