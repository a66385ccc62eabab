// Finds a student's chapter files in a folder, however it was packed.
#pragma once

#include <string>
#include <vector>

#include "chapter.h"
#include "sources.h"

namespace workbook::course {

struct Submission {
  std::string name;  // unique in its class, and a relative path
  fs::path folder;
  fs::path chapters{};    // what holds its NN-name folders
  std::string problem{};  // why there is no such place
  bool readable = true;
};

// In order of their names. A folder that does not exist is an Error.
std::vector<Submission> find_submissions(const std::vector<std::string>& folders);

// Throws BadSources, in words for the student, if there is nothing that can be judged. Files that
// cannot be read are no fault of theirs, and are another Error.
Sources handed_in(const Submission& submission, const Chapter& chapter);

}  // namespace workbook::course
