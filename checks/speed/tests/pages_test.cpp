#include "pages.h"

#include <doctest/doctest.h>

#include "measure.h"
#include "tables.h"
#include "text.h"

using namespace bench;

TEST_SUITE_BEGIN("pages");

TEST_CASE("the book shows the committed run; ./workbook bench --book brings it up to date") {
  for (const auto& [path, text] : book_files(committed_run())) {
    const std::string name = path;
    const bool same = workbook::read_file(workbook::root() / path) == text;
    CHECK_MESSAGE(same, name);
  }
}

TEST_CASE("only the table in a fix names its steps") {
  for (const auto& [path, text] : book_files(committed_run())) {
    const std::string name = path;
    const bool tells =
        workbook::contains_match(text, "Solution:|Fastest:|Keep the lens|Four floats");
    CHECK_MESSAGE(tells == name.ends_with("-steps.md"), name);
  }
}

TEST_CASE("in the committed run, every contender computed its function") {
  CHECK(disagreements(committed_run()["chapters"]).empty());
}

TEST_CASE("a comparison is held against the fastest peer that ran") {
  Json chapters = Json::parse(R"({"27-x": {
    "comparisons": [{"case": 0, "time": "call_ms", "against": ["A", "B", "C"]}],
    "cases": [{"name": "n", "rows": [
      {"name": "Solution", "call_ms": 1}, {"name": "A", "call_ms": 3},
      {"name": "B", "call_ms": 1.5}, {"name": "C", "missing": "not installed"}]}]}})");
  const auto says = [&](const char* text) {
    return comparisons_table(chapters).find(text) != std::string::npos;
  };
  Json& rows = chapters["27-x"]["cases"][0]["rows"];
  CHECK(says("1.50×"));
  rows.erase(2);
  CHECK(says("3.00×"));
  rows.erase(1);
  CHECK(says("not measured"));
}

TEST_CASE("a table shows what is missing and what differs") {
  const Json a_case = Json::parse(R"({"name": "8²", "rows": [
    {"name": "A", "missing": "not installed"},
    {"name": "B", "kernel_ms": 0.25, "call_ms": 12.5, "error": 0.5}]})");
  CHECK(case_table(a_case) ==
        "| 8² | Kernels, ms | Whole call, ms |           Error |\n"
        "|----|------------:|---------------:|----------------:|\n"
        "| A  |     missing |  not installed |                 |\n"
        "| B  |       0.250 |           12.5 | 5.0e-01 differs |\n");
}

TEST_SUITE_END();
