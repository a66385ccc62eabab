#include "csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "errors.h"
#include "names.h"
#include "text.h"

namespace workbook::course {
namespace {

// Apostrophes count too, so that taking one off gives the text back.
bool looks_like_a_formula(const std::string& text) {
  const size_t first = text.find_first_not_of("' \t\n");
  return first != std::string::npos && text.find_first_of("=+-@") == first && !number_in(text);
}

std::string quoted_if_need_be(const std::string& cell) {
  std::string text = as_text(cell);
  if (looks_like_a_formula(text)) text.insert(0, "'");
  if (text.find_first_of(",;\"\t\n") == std::string::npos) return text;
  return '"' + replace_matches(text, "\"", "\"\"") + '"';
}

// Nothing if a quotation never ends.
std::optional<Table> split_cells(const std::string& text, char separator) {
  Table table(1, Cells(1));
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    std::string& cell = table.back().back();
    if (text[i] == '"' && quoted) {
      quoted = text[i + 1] == '"';
      if (quoted) cell += text[++i];
    } else if (text[i] == '"' && trimmed(cell).empty()) {
      quoted = true;
      cell.clear();
    } else if (text[i] == separator && !quoted) {
      table.back().emplace_back();
    } else if (text[i] == '\n' && !quoted) {
      table.emplace_back(1);
    } else {
      cell += text[i];
    }
  }
  return quoted ? std::nullopt : std::optional(table);
}

}  // namespace

std::string trimmed(const std::string& cell) {
  std::string_view text = cell;
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\xC2\xA0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return std::string(text);
}

std::optional<double> number_in(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  double number = 0;
  const char* end = cell.data() + cell.size();
  const auto result = std::from_chars(cell.data(), end, number, std::chars_format::fixed);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(number)) return {};
  return number;
}

std::string to_cell(std::optional<double> number) {
  return number ? fmt::format("{}", std::round(*number * 100) / 100) : "";
}

std::string to_csv(const Table& table) {
  std::string text;
  for (Cells row : table) {
    std::ranges::transform(row, row.begin(), quoted_if_need_be);
    text += join(row, ",") + "\n";
  }
  return text;
}

Table parse_csv(std::string text, const fs::path& path) {
  const auto refuse = [&](const char* why) {
    return Error(fmt::format("{} {}, so your edits cannot be read. Nothing in it was changed.",
                             path.string(), why));
  };
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  text = replace_matches(text, "\r\n?", "\n");
  if (text.find('\0') != std::string::npos || as_text(text) != printable(text)) {
    throw refuse("is not saved as \"CSV UTF-8\"");
  }
  const auto is_header = [](const Cells& row) {
    return row.size() > 1 && std::ranges::any_of(row, [](const std::string& cell) {
             return lower_case(trimmed(cell)) == "name";
           });
  };
  Table table;
  for (const char separator : {',', ';', '\t'}) {
    const auto rows = split_cells(text, separator);
    if (!rows) continue;
    const auto header = std::ranges::find_if(*rows, is_header);
    if (rows->end() - header > std::ssize(table)) table.assign(header, rows->end());
  }
  if (table.empty()) throw refuse("has no column `name`, or a quotation mark that is not closed");

  size_t columns = 0;
  for (const Cells& row : table) columns = std::max(columns, row.size());
  for (Cells& row : table) {
    row.resize(columns);
    for (std::string& cell : row) {
      if (cell.starts_with('\'') && looks_like_a_formula(cell)) cell.erase(0, 1);
    }
  }
  std::erase_if(table, [](const Cells& row) { return trimmed(join(row, "")).empty(); });
  return table;
}

}  // namespace workbook::course
