// What a grading knows of a student.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "names.h"

namespace workbook::course {

enum class Status { solved, wrong, absent, did_not_build, cannot_check };

// As they are stored, and shown.
inline constexpr std::array status_names = {"solved", "wrong", "absent", "did not build",
                                            "cannot check"};
inline std::string to_string(Status status) { return status_names.at(static_cast<size_t>(status)); }

// One chapter of one submission. With cannot_check it is no mark, only the reason for having none.
struct Mark {
  Status status = Status::cannot_check;
  int checks = 0, checks_held = 0;  // for partial credit
  uint32_t seed = 0;
  std::string key{};  // stands for all that the verdict depends on; empty if it is not to be reused
  std::string work{};     // stands for the student's files, spaces aside
  std::string mistake{};  // the same for all who went wrong in one way
  std::string reason{};   // in a line
  std::string note{};     // why the instructor should look
  std::vector<std::string> added{};
};

// Apart from its mark, so that a whole class's marks fit in little memory.
struct Feedback {
  std::string text{};
  std::string picture{};  // a PNG, or empty
};

struct Record {
  Student student;
  std::string origin{};
  std::vector<std::string> notes{};
  std::map<std::string, Mark> marks{};  // by the chapter's id
};

// How marks become points.
struct Scheme {
  std::map<std::string, double> weights{};  // by the chapter's id
  bool partial = false;

  bool is_default() const { return weights.empty() && !partial; }
  double weight(const std::string& id) const { return weights.contains(id) ? weights.at(id) : 1; }
};

}  // namespace workbook::course
