// What an instructor typed into grades.csv. It is kept in overrides.csv, and outlives any grading.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "csv.h"
#include "mark.h"

namespace workbook::course {

class Overrides {
 public:
  struct Row {
    Student student;
    std::map<std::string, std::string> cells{};  // by column
  };

  // The file need not exist. `students` are those that the grading knows.
  Overrides(fs::path file, std::vector<Student> students);

  // Takes in each cell of `edited` that is not as in `written`. One that is what `unedited` gives
  // for the student and the column ends its override. Returns the keys of the rows that are gone.
  std::set<std::string> absorb(
      const Table& written, const Table& edited,
      const std::function<std::string(const Student&, const std::string&)>& unedited);
  void save() const;

  const std::map<std::string, Row>& rows() const { return rows_; }  // by the student's key
  std::optional<std::string> find(const Student& student, const std::string& column) const;

 private:
  Student student_called(const std::string& name, const std::string& id) const;
  std::map<std::string, Row> rows_of(const Table& table) const;

  fs::path file_;
  std::vector<Student> students_;
  std::map<std::string, Row> rows_;
};

// Columns of grades.csv that follow from the others.
inline bool is_total(const std::string& column) { return column == "solved" || column == "points"; }

}  // namespace workbook::course
