// Reads one submission into memory, through its folders and archives.
#pragma once

#include "submission.h"

namespace workbook::course {

struct File {
  bool is_source = false;  // of any other file, only the name is kept
  std::string text{};
  std::string problem{};  // a sentence on why it cannot be read

  bool operator==(const File&) const = default;
};

// By path. An archive counts as a folder.
using Contents = std::map<std::string, File>;

// Without the release's own parts, where it is a whole copy of the workbook. One that is beyond the
// limits is BadSources.
Contents contents_of(const Submission& submission);

}  // namespace workbook::course
