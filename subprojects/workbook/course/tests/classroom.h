// A class that has handed in chapter 05, and an instructor who grades it.
#pragma once

#include <doctest/doctest.h>

#include "commands.h"
#include "sources.h"
#include "text.h"

namespace workbook::course {

inline const Chapter& halo() { return find_chapter("halo"); }
inline std::string right_answer() { return read_file(halo().solution() / "halo.cu"); }

inline std::string nearly_right() {
  return replace_matches(right_answer(), "return result;",
                         "result[0] += width > 8; return result;");
}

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

  // Packs the folder with a program of the system's, such as {"tar", "-czf"}, and removes it.
  void pack(const std::string& folder, std::vector<std::string> words,
            const std::string& archive) const {
    fs::create_directories(path(archive).parent_path());
    words.insert(words.end(), {path(archive), "."});
    REQUIRE(run({.words = words, .directory = path(folder)}).ok());
    fs::remove_all(path(folder));
  }

  // Returns grades.csv after its header.
  std::string grade_only(const std::vector<std::string>& names) {
    grading.submissions.clear();
    for (const std::string& name : names) grading.submissions.push_back(path(name));
    status = grade(grading);
    return table("grades.csv");
  }

  std::string grade_all() {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(path("")))
      names.push_back(entry.path().filename());
    return grade_only(names);
  }

  std::string table(const char* name) const {
    const std::string text = read_file(grading.out / name);
    return text.substr(text.find('\n') + 1);
  }

  std::string feedback(const std::string& name, const char* file = "feedback.txt") const {
    return read_file(grading.out / "feedback" / name / file);
  }

 private:
  WorkDir folder_;

 public:
  Grading grading;
  int status = -1;  // of the last grading
};

}  // namespace workbook::course
