// The programs that belong to a chapter, and the verdict that each has to get.
#pragma once

#include <string>
#include <vector>

#include "chapter.h"
#include "sources.h"
#include "verdict.h"

namespace workbook {

struct StoredProgram {
  enum Role { starter, solution, wrong_fix, right_fix };

  const Chapter* chapter;
  Role role;
  std::string name;  // "starter", "solution", "wrong/NAME" or "right/NAME"
  Sources sources;
  std::string reason{};  // of a wrong fix: what its failure has to match
};

// A student edition has the starter alone.
std::vector<StoredProgram> stored_programs(const Chapter& chapter);

// What is wrong with this verdict for this program, or nothing.
std::string objection(const StoredProgram& program, const Verdict& verdict);

}  // namespace workbook
