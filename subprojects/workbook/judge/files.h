// Reading and writing whole files.
#pragma once

#include <string>
#include <string_view>

#include "paths.h"

namespace workbook {

// As a learner would type it: relative to the checkout, if it is inside.
std::string shown(const fs::path& path);

std::string read_file(const fs::path& path);

// Makes the folder too. A reader sees the old content or the new, never a part.
void write_file(const fs::path& path, std::string_view content);

// A fresh folder under build/work, removed with its owner.
class WorkDir {
 public:
  WorkDir();
  ~WorkDir();
  WorkDir(const WorkDir&) = delete;
  WorkDir& operator=(const WorkDir&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace workbook
