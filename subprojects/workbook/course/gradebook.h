// The marks as they count: the ledger's, with the instructor's overrides and the scheme applied.
#pragma once

#include "ledger.h"
#include "overrides.h"

namespace workbook::course {

struct Cell {
  std::string id;              // the chapter's
  std::optional<Mark> mark{};  // none if the student was never graded for the chapter
  std::optional<std::string> by_hand{};
  std::optional<double> points{};
  double most_points = 1;

  std::string value() const;  // as in grades.csv
  std::string status() const;
  bool is_solved() const { return number_in(value()) >= 1; }
  bool needs_a_mark() const { return mark && mark->status == Status::cannot_check && !by_hand; }
};

struct Sheet {
  Student student;
  std::vector<Cell> cells{};
  std::string solved{};
  std::string points{};              // empty unless every cell has some
  size_t twins = 0;                  // how many others handed in the same
  std::vector<std::string> notes{};  // why the instructor should look

  double most_points() const;
};

class Gradebook {
 public:
  // Takes in what has been typed into grades.csv since that was written.
  explicit Gradebook(const Ledger& ledger) : Gradebook(ledger, ledger.records()) {}

  const std::vector<std::string>& chapter_ids() const { return ids_; }
  const std::vector<Sheet>& sheets() const { return sheets_; }
  const Scheme& scheme() const { return ledger_.scheme(); }
  const std::vector<std::string>& notes() const { return notes_; }  // on no one student

  void write_tables() const;

 private:
  Gradebook(const Ledger& ledger, std::vector<Record> records);
  Sheet sheet_for(const Record& record) const;
  void absorb_edits(std::vector<Record>& records);
  void find_twins();
  Table grades() const;
  void replace(const std::string& name, const std::string& content) const;

  const Ledger& ledger_;
  Overrides overrides_;
  std::vector<std::string> ids_;
  std::vector<Sheet> sheets_;
  std::vector<std::string> notes_;
};

}  // namespace workbook::course
