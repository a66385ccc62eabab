// Sorts what the instructor named by student.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "names.h"
#include "packing.h"

namespace workbook::course {

struct Submission {
  Student student;
  fs::path origin{};  // where it was found, if only that says whose it is
  std::vector<Item> items{};
  bool late = false;
};

struct Inbox {
  std::vector<fs::path> paths;
  fs::path staging;  // where a download of a whole class is unpacked
  fs::path out{};    // is no submission, though `class/*` takes in `--out class/marks`
  std::map<fs::path, std::string> earlier{};  // the names that an earlier grading gave to origins
};

// Absolute and with no link in it, except that the last part may be one. It has to exist.
fs::path resolved(const std::string& typed);

// In order of their keys.
std::vector<Submission> find_submissions(const Inbox& inbox);

// What macOS, Windows and editors leave beside a student's files.
bool is_litter(const std::string& name);

}  // namespace workbook::course
