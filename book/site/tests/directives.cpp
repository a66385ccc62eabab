#include "../directives.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "../markdown.h"
#include "random_text.h"
#include "text.h"

using namespace workbook;
using namespace workbook::book;

namespace {

// A chapter of our own, in a folder of its own.
struct Scratch {
  WorkDir work;
  Chapter chapter;
  Page page{.name = "p.md", .chapter = &chapter};

  Scratch() {
    // Each of a chapter's folders is its id appended to a path, and an absolute id replaces that.
    chapter.id = work.path();
    write_file(chapter.starter() / "a.cu", "zero\r\n  one {\r\n    two\r\n  }\r\n  }\r\n");
    write_file(chapter.record() / "run.toml",
               "card = 'Card <1>'\ntoolkit = '13.0'\noutputs.starter = '<b>printed'\n");
  }

  std::string operator()(const std::string& source) {
    page.problems.clear();
    const std::string text = expand(page, source, directives());
    return page.problems.empty() ? text : "PROBLEM " + join(page.problems, "\n");
  }
};

}  // namespace

TEST_CASE("a quotation runs from the first match to the next, and names its lines") {
  Scratch expanded;
  const std::string text = expanded(R"({{#source a.cu "one" "}"}})");
  CHECK(contains(text, "a.cu, lines 2 to 4"));
  CHECK(contains(text, "```cpp\none {\n  two\n}\n```"));
  CHECK(contains(expanded(R"({{#source a.cu "two" "zero"}})"), "has no \"zero\""));
  CHECK(contains(expanded("{{#source b.cu}}"), "Cannot read"));
}

TEST_CASE("an include leaves out its anchors, and needs both") {
  Scratch expanded;
  const std::string file = expanded.work.path() / "b.cu";
  write_file(file, "// ANCHOR: ab\n// ANCHOR: a\nx\n// ANCHOR_END: a\n");
  CHECK(contains(expanded("{{#include \"" + file + ":a\"}}"), "```cpp\nx\n```"));
  CHECK(expanded("{{#include \"" + file + ":ab\"}}").starts_with("PROBLEM"));
}

TEST_CASE("output comes from the record, and names the card") {
  Scratch expanded;
  const std::string text = expanded("{{#output starter}}");
  CHECK(contains(text, "Card &#60;1&#62;, CUDA 13.0"));
  CHECK(contains(text, "\n<b>printed\n```"));
  CHECK(contains(expanded("{{#verdict}}"), "has no verdict"));
  write_file(expanded.chapter.record() / "run.toml", R"(verdict = "one\ntwo\n")");
  CHECK(contains(expanded("{{#verdict two}}"), "\none\n...\n```"));
}

TEST_CASE("nothing outside the fix may quote the solution") {
  Scratch expanded;
  for (const char* line : {"{{#output solution}}", "{{#solution a.cu}}"}) {
    CHECK(contains(expanded(line), "Only the fix"));
  }
}

TEST_CASE("the index leads from every symptom to its chapter") {
  Scratch expanded;
  const auto rows = lines_of(expanded("{{#symptoms}}"));
  for (const Chapter& chapter : chapters()) {
    const auto leads_there = [&](const std::string& row) {
      return contains(row, link_to(chapter));
    };
    CAPTURE(chapter.id);
    CHECK(std::ranges::count_if(rows, leads_there) == std::ssize(chapter.symptom.seen_as));
  }
}

TEST_CASE("a live figure has a still, and a wrong preset is a fault") {
  Scratch expanded;
  CHECK(contains(expanded("{{#sampler fetch=tex1D texels=10,20 x=1}}"), "returns 15."));
  CHECK(expanded.page.attachments.size() == 1);
  for (const char* line : {"{{#sampler filtre=point}}", "{{#sampler filter=cubic}}",
                           "{{#sampler show=z}}", "{{#live nosuch}}"}) {
    CHECK(expanded(line).starts_with("PROBLEM"));
  }
}
