#include "gradebook.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "text.h"

namespace workbook::course {
namespace {

std::vector<Student> students_of(const std::vector<Record>& records) {
  std::vector<Student> students;
  students.reserve(records.size());
  for (const Record& record : records) students.push_back(record.student);
  return students;
}

std::optional<double> credit(const Cell& cell, const Scheme& scheme) {
  if (cell.by_hand || !scheme.partial || !cell.mark || cell.mark->status != Status::wrong ||
      cell.mark->checks == 0) {
    return number_in(cell.value());
  }
  return static_cast<double>(cell.mark->checks_held) / cell.mark->checks;
}

// A cause that holds for several chapters is given once.
std::vector<std::string> notes_on(const std::vector<Cell>& cells) {
  std::map<std::string, std::vector<std::string>> chapters_by_note;
  for (const Cell& cell : cells) {
    if (cell.mark && cell.needs_a_mark())
      chapters_by_note["no mark. " + cell.mark->reason].push_back(cell.id);
    if (cell.mark && !cell.mark->note.empty()) chapters_by_note[cell.mark->note].push_back(cell.id);
    // A spreadsheet that was open during a regrade saves the old marks over the new.
    if (cell.by_hand && cell.points && !cell.is_solved() &&
        cell.status() == to_string(Status::solved)) {
      chapters_by_note["solved, but a lower mark was typed in."].push_back(cell.id);
    }
    if (cell.by_hand && !cell.points) {
      chapters_by_note[fmt::format("no points for the \"{}\" that was typed in.", *cell.by_hand)]
          .push_back(cell.id);
    }
  }
  std::vector<std::string> notes;
  notes.reserve(chapters_by_note.size());
  for (const auto& [note, ids] : chapters_by_note) {
    const std::string which =
        ids.size() > 3 ? fmt::format("{} chapters", ids.size()) : join(ids, ", ");
    notes.push_back(fmt::format("{}: {}", which, note));
  }
  std::ranges::sort(notes);
  return notes;
}

}  // namespace

std::string Cell::value() const {
  if (by_hand) return *by_hand;
  if (!mark || mark->status == Status::cannot_check) return "";
  return mark->status == Status::solved ? "1" : "0";
}

std::string Cell::status() const { return mark ? to_string(mark->status) : "not graded"; }

double Sheet::most_points() const {
  double sum = 0;
  for (const Cell& cell : cells) sum += cell.most_points;
  return sum;
}

Gradebook::Gradebook(const Ledger& ledger, std::vector<Record> records)
    : ledger_(ledger), overrides_(ledger.folder() / "overrides.csv", students_of(records)) {
  std::set<std::string> ids;
  for (const Record& record : records) {
    for (const auto& [id, mark] : record.marks) ids.insert(id);
  }
  ids_.assign(ids.begin(), ids.end());
  absorb_edits(records);
  for (const Record& record : records) sheets_.push_back(sheet_for(record));
  find_twins();
}

void Gradebook::absorb_edits(std::vector<Record>& records) {
  const auto record_of = [&](const Student& student) {
    return std::ranges::find(records, student.key(),
                             [](const Record& record) { return record.student.key(); });
  };
  const auto unedited = [&](const Student& student, const std::string& column) -> std::string {
    const auto record = record_of(student);
    if (record == records.end()) return "";
    if (is_total(column)) {
      const Sheet sheet = sheet_for(*record);
      return column == "solved" ? sheet.solved : sheet.points;
    }
    return record->marks.contains(column) ? Cell{column, record->marks.at(column)}.value() : "";
  };
  const fs::path file = ledger_.folder() / "grades.csv", written = ledger_.hidden("grades.csv");
  if (fs::exists(file) && fs::exists(written) && read_file(file) != read_file(written)) {
    const auto gone = overrides_.absorb(parse_csv(read_file(written), written),
                                        parse_csv(read_file(file), file), unedited);
    // What was no submission, such as a roster, can be deleted. A row with a mark comes back.
    std::erase_if(records, [&](const Record& record) {
      const auto is_unmarked = [](const auto& mark) {
        return mark.second.status == Status::cannot_check;
      };
      if (!gone.contains(record.student.key()) || !std::ranges::all_of(record.marks, is_unmarked))
        return false;
      ledger_.forget(record.student);
      return true;
    });
  }
  for (const auto& [key, row] : overrides_.rows()) {
    if (record_of(row.student) != records.end()) continue;
    notes_.push_back(fmt::format("{}: this row was typed in, and is no submission's.", key));
  }
}

Sheet Gradebook::sheet_for(const Record& record) const {
  Sheet sheet{record.student};
  double points = 0;
  for (const std::string& id : ids_) {
    Cell cell{.id = id,
              .by_hand = overrides_.find(record.student, id),
              .most_points = scheme().weight(id)};
    if (record.marks.contains(id)) cell.mark = record.marks.at(id);
    if (const auto share = credit(cell, scheme())) cell.points = *share * cell.most_points;
    points += cell.points.value_or(0);
    sheet.cells.push_back(cell);
  }
  const bool whole = std::ranges::all_of(sheet.cells, [](auto& cell) { return !!cell.points; });
  const auto solved = std::ranges::count_if(sheet.cells, &Cell::is_solved);
  const auto solved_by_hand = overrides_.find(record.student, "solved");
  sheet.solved = solved_by_hand.value_or(std::to_string(solved));
  sheet.points = whole ? to_cell(points) : "";
  // With no scheme, a point is a solved chapter.
  if (solved_by_hand && scheme().is_default()) sheet.points = *solved_by_hand;
  sheet.points = overrides_.find(record.student, "points").value_or(sheet.points);
  sheet.notes = notes_on(sheet.cells);
  for (const std::string& note : record.notes) {
    const auto says_so = [&](const std::string& other) { return other.ends_with(note); };
    if (std::ranges::none_of(sheet.notes, says_so)) sheet.notes.push_back(note);
  }
  return sheet;
}

void Gradebook::find_twins() {
  std::map<std::string, std::vector<Sheet*>> by_work;
  for (Sheet& sheet : sheets_) {
    std::string work;
    for (const Cell& cell : sheet.cells) {
      if (!cell.mark) continue;
      if (!cell.mark->work.empty()) {
        work += cell.id + cell.mark->work;
      } else if (cell.mark->status != Status::absent) {
        work += sheet.student.key();  // Files that were not read are like no others.
      }
    }
    if (!work.empty()) by_work[work].push_back(&sheet);
  }
  for (const auto& [work, group] : by_work) {
    if (group.size() == 1) continue;
    std::vector<std::string> names;
    for (const Sheet* sheet : group) names.push_back(sheet->student.name);
    for (Sheet* sheet : group) sheet->twins = group.size() - 1;
    notes_.push_back("Identical submissions: " + join(names, ", "));
  }
}

// Newer columns come after `solved`, and only when they have something to say.
Table Gradebook::grades() const {
  Cells columns = ids_;
  columns.insert(columns.begin(), "name");
  columns.emplace_back("solved");
  if (std::ranges::any_of(sheets_, [](auto& sheet) { return !sheet.student.id.empty(); })) {
    columns.emplace_back("id");
  }
  if (!scheme().is_default()) columns.emplace_back("points");

  std::map<std::string, std::map<std::string, std::string>> rows;
  for (const Sheet& sheet : sheets_) {
    auto& row = rows[sheet.student.key()];
    row = {{"name", sheet.student.name},
           {"id", sheet.student.id},
           {"solved", sheet.solved},
           {"points", sheet.points}};
    for (const Cell& cell : sheet.cells) row[cell.id] = cell.value();
  }
  for (const auto& [key, own] : overrides_.rows()) {
    rows[key].insert({{"name", own.student.name}, {"id", own.student.id}});
    for (const auto& [column, value] : own.cells) {
      rows[key][column] = value;
      if (std::ranges::count(columns, column) == 0) columns.push_back(column);
    }
    if (!own.student.id.empty() && std::ranges::count(columns, "id") == 0)
      columns.emplace_back("id");
  }
  Table table = {columns};
  for (auto& [key, row] : rows) {
    table.emplace_back();
    for (const std::string& column : columns) table.back().push_back(row[column]);
  }
  return table;
}

// grades.csv is always kept, as a record of the marks that were. The others are if they were
// edited.
void Gradebook::replace(const std::string& name, const std::string& content) const {
  const fs::path file = ledger_.folder() / name, written = ledger_.hidden(name);
  const std::string before = fs::exists(file) ? read_file(file) : content;
  if (before != content &&
      (name == "grades.csv" || !fs::exists(written) || read_file(written) != before)) {
    fs::path copy;
    for (int number = 1; copy.empty() || fs::exists(copy); ++number) {
      copy = ledger_.folder() / "earlier" / fmt::format("{}-{}.csv", file.stem().string(), number);
    }
    write_file(copy, before);
  }
  write_if_changed(file, content);
  write_if_changed(written, content);
}

void Gradebook::write_tables() const {
  if (sheets_.empty()) return;
  overrides_.save();
  replace("grades.csv", byte_order_mark + to_csv(grades()));

  Table status = {{"name", "id"}};
  status[0].insert(status[0].end(), ids_.begin(), ids_.end());
  Table points = status;
  points[0].emplace_back("points");
  // Canvas takes the column's name for the assignment's, and asks which is meant if it has none
  // such.
  const std::string assignment = fs::canonical(ledger_.folder()).filename();
  Table canvas = {{"Student", "ID", "Section", assignment},
                  {"Points Possible", "", "", to_cell(sheets_[0].most_points())}};
  Table moodle = {{"Identifier", "Full name", "Grade", "Last modified (grade)"}};
  for (const Sheet& sheet : sheets_) {
    const auto& [name, id, service] = sheet.student;
    status.push_back({name, id});
    points.push_back({name, id});
    for (const Cell& cell : sheet.cells) {
      status.back().push_back(cell.status());
      points.back().push_back(to_cell(cell.points));
    }
    points.back().push_back(sheet.points);
    // An empty grade would wipe out one that the service has, and an anonymous ID is no student's.
    if (sheet.points.empty()) continue;
    if (service == "canvas" && name != "anon") canvas.push_back({name, id, "", sheet.points});
    if (service == "moodle") moodle.push_back({"Participant " + id, name, sheet.points, ""});
  }
  const auto write = [&](const char* name, bool wanted, const std::string& content) {
    if (wanted || fs::exists(ledger_.folder() / name)) replace(name, content);
  };
  write("status.csv", true, byte_order_mark + to_csv(status));
  write("points.csv", !scheme().is_default(), byte_order_mark + to_csv(points));
  write("canvas.csv", canvas.size() > 2, to_csv(canvas));
  write("moodle.csv", moodle.size() > 1, to_csv(moodle));
}

}  // namespace workbook::course
