// The commands for running a course. Each returns its exit status.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "backend.h"
#include "chapter.h"
#include "process.h"

namespace workbook::course {

struct Grading {
  std::vector<std::string> submissions{};
  fs::path out{};
  std::vector<const Chapter*> chapters{};  // if none, those in `out` already, or else all
  std::optional<Backend> backend{};
  std::optional<uint32_t> seed{};
  Limits limits{};
  size_t jobs = SIZE_MAX;
  bool sandbox = true;
  bool regrade = false;
  std::map<std::string, double> weights{};  // by the chapter's id
  std::optional<bool> partial{};
};

struct Handout {
  std::vector<const Chapter*> chapters{};
  fs::path out{};
  size_t hints = 3;
  bool answers = true;
  bool autograder = false;
  std::string grade_options{};  // for the autograder's script
};

int grade(const Grading& grading);
int handout(const Handout& options);

// Brings the learner's work from one copy of the workbook into a newer one.
int update(const fs::path& old_copy, const fs::path& new_copy);

}  // namespace workbook::course
