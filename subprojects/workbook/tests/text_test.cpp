#include "text.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

using namespace workbook;

TEST_CASE("wrapping changes only spaces, and keeps to the width where a space allows") {
  std::mt19937 engine(5);  // NOLINT(bugprone-random-generator-seed): a test has to repeat
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> words(engine() % 30);
    for (std::string& word : words) word.assign(1 + engine() % 25, 'a');
    std::string wrapped = wrap(join(words, " "), 20);
    for (const std::string& line : lines_of(wrapped)) {
      CHECK((line.size() <= 20 || line.find(' ') == std::string::npos));
    }
    std::ranges::replace(wrapped, '\n', ' ');
    CHECK(wrapped == join(words, " "));
  }
}

TEST_CASE("a program's output is cut short and cannot drive the terminal") {
  CHECK(excerpt("1\n2\n3\n4\n5\n", 2) == "1\n2\n... and 3 more lines");
  CHECK(excerpt(std::string(5000, 'x'), 2).size() < 400);
  CHECK(printable("a\033[2J\tb\r\n\a") == "a?[2J\tb\n?");
}

TEST_CASE("patterns work line by line, on text of any length") {
  CHECK(contains_match("a\nbc\n", "^bc$"));
  CHECK_FALSE(contains_match("a\nb", "a.b"));
  CHECK(contains_match(std::string(1 << 20, 'x') + "y", "^x*y"));
  CHECK(replace_matches("aa 1\naa 22", "^a|[0-9]+", "-") == "-a -\n-a -");
}
