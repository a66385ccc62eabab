// The commands for running a course. Each returns its exit status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backend.h"
#include "chapter.h"
#include "process.h"

namespace workbook::course {

struct Grading {
  std::vector<std::string> folders{};
  fs::path out{};
  std::vector<const Chapter*> chapters{};
  std::optional<Backend> backend{};
  std::optional<uint32_t> seed{};
  Limits limits{};
  size_t jobs = SIZE_MAX;
  bool sandbox = true;
};

int grade(const Grading& grading);
int handout(const std::vector<const Chapter*>& chosen, const fs::path& out);

// Brings the learner's work from one copy of the workbook into a newer one.
int update(const fs::path& old_copy, const fs::path& new_copy);

}  // namespace workbook::course
