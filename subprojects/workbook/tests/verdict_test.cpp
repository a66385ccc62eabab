#include <doctest/doctest.h>

#include "combine.h"
#include "text.h"

using namespace workbook;

namespace {

// A letter for each test case: held, skipped or failed.
Trial trial(const std::string& cases, const Failure& failure = {}) {
  Trial made{{.failure = failure}};
  for (const char letter : cases) made.cases.push_back({letter == 'h', letter == 's'});
  return made;
}

std::string combined(const Trial& card, const Trial& texsim) {
  const Trial both = combine(card, texsim);
  std::string text;
  for (const TestCase& each : both.cases) text += each.held ? 'h' : '-';
  return text + " " + both.verdict.failure.signature();
}

}  // namespace

TEST_CASE("a program has to pass on the card and under texsim") {
  const Failure leak{"leak"}, illegal{"illegal"};
  CHECK(combined(trial("hs"), trial("hh")) == "hh ");
  CHECK(combined(trial("hs"), trial("hf", illegal)) == "h- illegal");
  CHECK(combined(trial("fs", leak), trial("hh")) == "-h leak");
  CHECK(combined(trial("hf", leak), trial("fh", illegal)) == "-- illegal");
  CHECK(combined(trial("f", leak), trial("f", illegal)) == "- illegal");
  CHECK(combined(trial("f", leak), trial("f", {"threw"})) == "- leak");
  CHECK(combined(trial("f", leak), trial("f", {"leak", "", {{"at", "a.cu:3"}}})) ==
        "- leak at=a.cu:3");
}

TEST_CASE("what only texsim cannot build, or run in time, is not called wrong") {
  for (const char* code : {"does-not-build", "not-covered", "time-limit"}) {
    CHECK(combined(trial("h"), trial("", {code})) == "- not-covered");
    CHECK(combined(trial("f", {"leak"}), trial("", {code})) == "- leak");
  }
  CHECK(combined(trial("", {"does-not-build"}), trial("", {"not-covered"})) == " does-not-build");
}

TEST_CASE("a verdict fits its screen, and keeps the start of the failure and the next step") {
  const std::string flood =
      replace_matches(std::string(200, '.'), "\\.", "a.cu:1: warning: more\n");
  for (const Chapter& chapter : chapters()) {
    const Verdict verdict{.state = State::to_do,
                          .failure = {"threw", "The cause.\n" + flood},
                          .checks = 4,
                          .checks_held = 2,
                          .output = flood,
                          .warnings = flood,
                          .findings = {{"finding", flood}}};
    for (const size_t rows : {16, 24, 40, 90}) {
      const std::string text = present(chapter, verdict, {.rows = rows, .picture_path = "a.png"});
      CHECK(lines_of(text).size() <= rows);
      CHECK_MESSAGE(contains_match(text, "2 of 4.*\n  The cause(.|\n)*workbook hint"), text);
    }
  }
}

TEST_CASE("a verdict says nothing twice") {
  const Verdict verdict{.failure = {"threw", "f() threw an exception:\nno luck"},
                        .output = "first\nno luck\n",
                        .findings = {{"finding", "a.cu:1: same"}, {"finding", "a.cu:2: same"}}};
  const std::string text = present(chapters().front(), verdict, {});
  CHECK(contains_match(text, "first(.|\n)*no luck(.|\n)*a.cu:1: same"));
  CHECK_FALSE(contains_match(text, "no luck(.|\n)*no luck|a.cu:2"));
}
