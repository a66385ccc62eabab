// Recognises a chapter's file by what it says, whatever it has been called.
#pragma once

#include <string>
#include <vector>

#include "chapter.h"

namespace workbook::course {

struct StarterFile {
  const Chapter* chapter;
  std::string name;
};

// Whether it has half of the original's lines, or more.
bool resembles(const std::string& text, const std::string& original);

// The starters' files that it most likely began as. Chapters may share a file, so there can be two.
std::vector<StarterFile> originals_of(const std::string& name, const std::string& text);

// The chapter that a folder is named for: 05-halo, but also `05_Halo (1)` or 05-halo.zip.
const Chapter* chapter_named(const std::string& folder);

std::string without_spaces(std::string text);

}  // namespace workbook::course
