// Judges edited copies of a chapter's program, on the default back end.
#pragma once

#include <doctest/doctest.h>

#include "build.h"
#include "judge.h"
#include "text.h"

namespace workbook {

class Edited {
 public:
  enum From { solution, starter };

  Edited(const std::string& name, std::string file, From from = solution)
      : chapter(find_chapter(name)),
        sources(read_sources(from == solution ? chapter.solution() : chapter.starter())),
        file_(std::move(file)) {}

  Edited& replace(const std::string& pattern, const std::string& replacement) {
    REQUIRE_MESSAGE(contains_match(sources[file_], pattern), pattern);
    sources[file_] = replace_matches(sources[file_], pattern, replacement);
    return *this;
  }

  Edited& add(const std::string& file, const std::string& text) {
    sources[file].insert(0, text + "\n");
    return *this;
  }

  Verdict verdict(Judging judging = {}) const {
    judging.backend = choose_backend({});
    prepare(judging.backend, {&chapter});
    return judge(chapter, sources, judging);
  }

  // `wanted` is for matches(), and `told` a pattern for the text.
  void expect(State state, const std::string& wanted = "", const std::string& told = "",
              Limits limits = {}) const {
    const Verdict given = verdict({.limits = limits});
    INFO(given.failure.signature(), "\n", given.failure.text);
    CHECK(given.state == state);
    if (!wanted.empty()) CHECK(matches(given.failure, wanted));
    if (!told.empty()) CHECK(contains_match(given.failure.text, told));
  }

  const Chapter& chapter;
  Sources sources;

 private:
  std::string file_;
};

inline Edited halo(Edited::From from = Edited::solution) { return {"halo", "halo.cu", from}; }

inline Edited halo_ending_with(const std::string& statements,
                               Edited::From from = Edited::solution) {
  return halo(from)
      .replace("  return result;", statements + "\nreturn result;")
      .add("halo.cu", "#include <cstdlib>\n#include <cstring>\n#include <unistd.h>");
}

}  // namespace workbook
