// Tables as spreadsheets read and save them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files.h"

namespace workbook::course {

using Cells = std::vector<std::string>;
using Table = std::vector<Cells>;  // the first row has the columns' names

// Without it, Excel garbles accents.
inline const std::string byte_order_mark = "\xEF\xBB\xBF";

// A cell that a spreadsheet would take for a formula gets an apostrophe in front.
std::string to_csv(const Table& table);

// The other way, with commas, semicolons or tabs. It starts at the row that has a cell `name`, and
// all rows are equally long. What cannot be read for certain is an Error that names `path`.
Table parse_csv(std::string text, const fs::path& path);

// With a decimal point or a decimal comma.
std::optional<double> number_in(std::string cell);
std::string to_cell(std::optional<double> number);

std::string trimmed(const std::string& cell);

}  // namespace workbook::course
