// Marks in the forms that students, spreadsheets and other services read.
#pragma once

#include "ledger.h"

namespace workbook::course {

// One submission's marks.
struct Sheet {
  std::string name;
  std::vector<const Chapter*> chapters;
  std::vector<std::optional<Mark>> marks;  // none where the grading itself failed
  uint32_t seed;

  size_t solved() const;
};

std::string csv_header(const std::vector<const Chapter*>& chapters);
std::string csv_row(const Sheet& sheet);

std::string junit_xml(const Sheet& sheet);
std::string gradescope_json(const Sheet& sheet);

// feedback.txt with its pictures, junit.xml and results.json.
void write_feedback(const Sheet& sheet, const fs::path& folder);

std::string picture_name(const Chapter& chapter);

}  // namespace workbook::course
