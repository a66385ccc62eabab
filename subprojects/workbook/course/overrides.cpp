#include "overrides.h"

#include <fmt/format.h>

#include <algorithm>

#include "chapter.h"
#include "errors.h"
#include "ledger.h"
#include "text.h"

namespace workbook::course {
namespace {

// A spreadsheet saves 1 as 1.0 or 1,00, and a student called 007 as 7.
bool is_same_cell(const std::string& a, const std::string& b) {
  return trimmed(a) == trimmed(b) || (number_in(a) && number_in(a) == number_in(b));
}

bool is_chapter(const std::string& column) {
  return std::ranges::count(chapters(), column, &Chapter::id) > 0;
}

std::string column_called(const std::string& heading, size_t position) {
  std::string name = trimmed(heading);
  if (name.empty()) return fmt::format("column {}", position + 1);
  const std::string lower = replace_matches(lower_case(name), "[ _]", "-");
  const bool ours = lower == "name" || lower == "id" || is_total(lower) || is_chapter(lower);
  return ours ? lower : name;
}

}  // namespace

Overrides::Overrides(fs::path file, std::vector<Student> students)
    : file_(std::move(file)), students_(std::move(students)) {
  if (!fs::exists(file_)) return;
  const Table table = parse_csv(read_file(file_), file_);
  if (table[0].size() < 4 || trimmed(lower_case(table[0][3])) != "value") {
    throw Error(file_.string() + " needs the columns name, id, column and value, in that order.");
  }
  for (size_t i = 1; i < table.size(); ++i) {
    const Student student = student_called(table[i][0], trimmed(table[i][1]));
    rows_.try_emplace(student.key(), Row{student})
        .first->second.cells[column_called(table[i][2], 2)] = trimmed(table[i][3]);
  }
}

Student Overrides::student_called(const std::string& name, const std::string& id) const {
  const auto named = parse_service_name(name);
  const std::function<bool(const Student&)> tests[] = {
      [&](const Student& known) { return known.name == name && known.id == id; },
      [&](const Student& known) { return !id.empty() && is_same_cell(known.id, id); },
      [&](const Student& known) {
        return (id.empty() || known.id.empty()) && is_same_cell(known.name, name);
      },
      // Format 1 named a row after the whole file.
      [&](const Student& known) {
        return known.key() == (named ? named->student.key() : without_archive_suffix(name));
      }};
  for (const auto& test : tests) {
    if (std::ranges::count_if(students_, test) == 1) return *std::ranges::find_if(students_, test);
  }
  return {trimmed(name), id};
}

// Keyed by the row's own name and ID, since two rows of format 1 may be one student's.
std::map<std::string, Overrides::Row> Overrides::rows_of(const Table& table) const {
  std::map<std::string, Row> rows;
  for (size_t i = 1; i < table.size(); ++i) {
    Row row;
    std::string name;
    for (size_t j = 0; j < table[0].size(); ++j) {
      std::string column = column_called(table[0][j], j);
      if (row.cells.contains(column)) column += fmt::format(" (column {})", j + 1);
      row.cells[column] = trimmed(table[i][j]);
      if (column == "name") name = table[i][j];
    }
    if (lower_case(trimmed(name)) == "name") continue;  // a header, repeated
    if (trimmed(name).empty()) name = fmt::format("row {}", i + 1);
    row.student = student_called(name, row.cells["id"]);
    row.cells.erase("name");
    if (row.cells["id"].empty() || !row.student.id.empty()) row.cells.erase("id");
    const bool whole_file = parse_service_name(name) || is_archive(name);
    const auto [other, first] = rows.try_emplace(whole_file ? name : row.student.key(), row);
    if (first || other->second.cells == row.cells) continue;
    throw Error(
        fmt::format("grades.csv has two rows for {}, which differ. Delete one.", as_text(name)));
  }
  return rows;
}

std::set<std::string> Overrides::absorb(
    const Table& written, const Table& edited,
    const std::function<std::string(const Student&, const std::string&)>& unedited) {
  auto before = rows_of(written);
  std::set<std::string> gone;
  for (const auto& [key, row] : before) gone.insert(row.student.key());
  for (const auto& [key, row] : rows_of(edited)) {
    gone.erase(row.student.key());
    auto& cells = rows_.try_emplace(row.student.key(), Row{row.student}).first->second.cells;
    const bool graded = std::ranges::count(students_, row.student.key(), &Student::key) > 0;
    for (const auto& [column, value] : row.cells) {
      if (is_same_cell(value, before[key].cells[column]) || (graded && is_total(column))) continue;
      // Written with a decimal point, like the marks around it.
      const auto number = number_in(value);
      cells[column] = number && is_chapter(column) ? fmt::format("{}", *number) : value;
      if (is_same_cell(value, unedited(row.student, column))) cells.erase(column);
    }
    // A total that the instructor only brought up to date goes on following the marks.
    for (const auto& [column, value] : row.cells) {
      if (!graded || !is_total(column) || is_same_cell(value, before[key].cells[column])) continue;
      cells.erase(column);
      if (!is_same_cell(value, unedited(row.student, column))) cells[column] = value;
    }
  }
  std::erase_if(rows_, [](const auto& row) { return row.second.cells.empty(); });
  return gone;
}

void Overrides::save() const {
  if (rows_.empty() && !fs::exists(file_)) return;
  Table table = {{"name", "id", "column", "value"}};
  for (const auto& [key, row] : rows_) {
    for (const auto& [column, value] : row.cells) {
      table.push_back({row.student.name, row.student.id, column, value});
    }
  }
  write_if_changed(file_, byte_order_mark + to_csv(table));
}

std::optional<std::string> Overrides::find(const Student& student,
                                           const std::string& column) const {
  const auto row = rows_.find(student.key());
  if (row == rows_.end() || !row->second.cells.contains(column)) return {};
  return row->second.cells.at(column);
}

}  // namespace workbook::course
