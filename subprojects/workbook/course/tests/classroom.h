// A class that has handed in chapter 05, and an instructor who grades it.
#pragma once

#include <doctest/doctest.h>

#include "commands.h"
#include "sources.h"
#include "text.h"

namespace workbook::course {

inline const Chapter& halo() { return find_chapter("halo"); }
inline std::string right_answer() { return read_file(halo().solution() / "halo.cu"); }

#define CHECK_MATCH(text, pattern) CHECK_MESSAGE(contains_match(text, pattern), text)

class Classroom {
 public:
  explicit Classroom(bool sandbox = false)
      : grading{.out = folder_.path() / "out",
                .chapters = {&halo()},
                .backend = Backend::cpu,
                .sandbox = sandbox} {
    fs::create_directory(path(""));
  }

  fs::path path(const std::string& name) const { return folder_.path() / "class" / name; }

  void hand_in(const std::string& place, const std::string& source) const {
    write_file(path(place) / "05-halo/halo.cu", source);
  }

  // Returns grades.csv after its header.
  std::string grade_all() {
    grading.folders.clear();
    for (const auto& entry : fs::directory_iterator(path("")))
      grading.folders.push_back(entry.path());
    REQUIRE(grade(grading) == 0);
    const std::string table = read_file(grading.out / "grades.csv");
    return table.substr(table.find('\n') + 1);
  }

  std::string feedback(const std::string& name, const char* file = "feedback.txt") const {
    return read_file(grading.out / "feedback" / name / file);
  }

 private:
  WorkDir folder_;

 public:
  Grading grading;
};

}  // namespace workbook::course
