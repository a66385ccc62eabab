// What one back end makes of a program.
#pragma once

#include "judge.h"
#include "report.h"

namespace workbook {

struct Trial {
  Verdict verdict;  // without its state and its counts
  std::vector<TestCase> cases{};
};

// `vouched` says that nvcc is building the same files, so no front end need be asked.
Trial try_program(const Chapter& chapter, const Sources& sources, const Judging& judging,
                  bool vouched);

}  // namespace workbook
