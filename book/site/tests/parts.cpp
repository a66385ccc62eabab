#include "../parts.h"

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
  Page page{.file = "book/src/p.md", .chapter = &chapter};

  Scratch() {
    // Each of a chapter's folders is its id appended to a path, and an absolute id replaces that.
    chapter.id = work.path();
    write_file(chapter.starter() / "a.cu", "zero\r\n  one {\r\n    two\r\n  }\r\n  }\r\n");
    write_file(chapter.record() / "run.toml",
               "card = 'Card <1>'\ntoolkit = '13.0'\noutputs.starter = '<b>printed'\n");
  }

  std::string operator()(const std::string& call) {
    page.problems.clear();
    const std::string text = refreshed(page, "<!-- begin " + call + " -->\n<!-- end -->", parts());
    return page.problems.empty() ? text : "PROBLEM " + join(page.problems, "\n");
  }
};

}  // namespace

TEST_CASE("a quotation runs from the first match to the next, and names its lines") {
  Scratch made;
  const std::string text = made(R"(source a.cu "one" "}")");
  CHECK(contains(text, "a.cu, lines 2 to 4"));
  CHECK(contains(text, "```cpp\none {\n  two\n}\n```"));
  CHECK(contains(made(R"(source a.cu "two" "zero")"), "has no \"zero\""));
  CHECK(contains(made("source b.cu"), "Cannot read"));
}

TEST_CASE("an include leaves out its anchors, and needs both") {
  Scratch made;
  const std::string file = made.work.path() / "b.cu";
  write_file(file, "// ANCHOR: ab\n// ANCHOR: a\nx\n// ANCHOR_END: a\n");
  CHECK(contains(made("include \"" + file + ":a\""), "```cpp\nx\n```"));
  CHECK(made("include \"" + file + ":ab\"").starts_with("PROBLEM"));
}

TEST_CASE("output comes from the record, and names the card") {
  Scratch made;
  const std::string text = made("output starter");
  CHECK(contains(text, "Card \\<1>, CUDA 13.0"));
  CHECK(contains(text, "\n<b>printed\n```"));
  CHECK(contains(made("verdict"), "has no verdict"));
  write_file(made.chapter.record() / "run.toml", R"(verdict = "one\ntwo\n")");
  CHECK(contains(made("verdict two"), "\none\n...\n```"));
}

TEST_CASE("nothing outside the fix may quote the solution") {
  Scratch made;
  for (const char* line : {"output solution", "solution a.cu", "fix"}) {
    CHECK(contains(made(line), "Only a page in"));
  }
}

TEST_CASE("the index leads from every symptom to its chapter") {
  Scratch made;
  const auto rows = lines_of(made("symptoms"));
  for (const Chapter& chapter : chapters()) {
    const auto leads_there = [&](const std::string& row) {
      return contains(row, link_to(chapter));
    };
    CAPTURE(chapter.id);
    CHECK(std::ranges::count_if(rows, leads_there) == std::ssize(chapter.symptom.seen_as));
  }
}

TEST_CASE("a live figure has a still, and a wrong preset is a fault") {
  Scratch made;
  CHECK(contains(made("sampler fetch=tex1D texels=10,20 x=1"), "returns 15."));
  CHECK(made.page.pictures.size() == 1);
  for (const char* line :
       {"sampler filtre=point", "sampler filter=cubic", "sampler show=z", "live nosuch"}) {
    CHECK(made(line).starts_with("PROBLEM"));
  }
}

TEST_CASE("each error that the index names has a section, with all of texsim's rules") {
  Scratch made;
  const std::string errors = read_file(root() / paths::pages / "errors.md");
  for (const Chapter& chapter : chapters()) {
    for (const std::string& seen : chapter.symptom.seen_as) {
      if (contains_match(seen, "^cudaError[A-Za-z]+$"))
        CHECK_MESSAGE(contains(errors, "\n### " + seen + "\n"), seen);
    }
  }
  CHECK(contains_match(made("refusals"),
                       "### cudaErrorInvalidPitchValue\n\n.*12.*invalid pitch.*\n\n.*copy-pitch"));
}
