#include <algorithm>

#include "classroom.h"
#include "edition.h"
#include "packing.h"
#include "pages.h"
#include "toml_file.h"

using namespace workbook;
using namespace workbook::course;

namespace {

Edition edition_of(const Handout& options) {
  std::vector<std::string> left_out;
  return student_edition(options, left_out);
}

}  // namespace

TEST_CASE("a student edition has the starters, and no file or fold that holds a fix") {
  const Edition edition = edition_of({.chapters = find_chapters({})});
  for (const auto& file : edition) {
    const std::string &name = file.first, &content = file.second;
    CAPTURE(name);
    CHECK_FALSE(contains_match(
        name,
        R"(^(solutions|build|\.git)/|\.patch$|/(rivals\.json|harmless\.toml)$|-steps\.md$|^(subprojects/workbook|checks/speed).*/tests/.*\.cpp|/peers/.*\.cu$|/record/solution|generated/.*-solution-)"));
    if (name.ends_with(".md"))
      CHECK_FALSE(contains_match(content, "^<!-- begin (fix |solution|output solution)"));
    if (contains_match(name, "^(book|checks/speed)/"))
      CHECK_FALSE(contains_match(content, "Slices in channels|Four floats a texel"));
    if (name.ends_with("/run.toml"))
      CHECK_FALSE(contains_match(content, "^(solution|.wrong/|.right/)"));
  }
  for (const Chapter& chapter : chapters()) {
    for (const auto& [name, text] : read_sources(chapter.starter())) {
      CHECK(edition.at(shown(chapter.folder() / name)) == text);
    }
  }
  CHECK_MATCH(edition.at("book/src/fixes/05-halo.md"),
              "^# .*\n\nThis edition leaves the fix out.*\n\n## Spot");
}

TEST_CASE("an edition of chosen chapters has nothing of the others") {
  const Edition edition = edition_of({.chapters = find_chapters({"halo", "2-3", "5"})});
  CHECK(edition.at("checks/chapters.txt") == "02-silent-fetch\n03-split-program\n05-halo\n");
  for (const auto& file : edition)
    CHECK_MESSAGE(!contains_match(file.first, "04-lookup"), file.first);
  for (const auto& file : edition) {
    if (file.first.ends_with(".md"))
      CHECK_MESSAGE(!contains_match(file.second, "04-lookup-wrapper\\.md"), file.first);
  }
  CHECK(without_links_to("04-a", "[x] [see\nit](../04-a.md#b).") == "[x] see\nit.");
  CHECK_THROWS_AS(find_chapters({"5-2"}), Error);
  CHECK_THROWS_AS(find_chapters({"1-99"}), Error);
}

TEST_CASE("a fix is cut from a page with CRLF too, and half a fold is refused") {
  const std::string page =
      "# T\r\nsecret\r\n## More\r\nsecret\r\n## Questions\r\nWhy?\r\n<details>\r\nsecret\r\n";
  const std::string kept = without_the_fix(page + "</details>\r\nHow?", false, "p");
  CHECK_FALSE(contains_match(kept, "secret"));
  CHECK_MATCH(kept, "Why(.|\n)*How");
  CHECK_THROWS_AS(without_the_fix(page, false, "p"), Error);
  CHECK_THROWS_AS(without_the_fix(page + "<details>\n</details>\n", false, "p"), Error);
}

TEST_CASE("a handout overwrites nothing") {
  const WorkDir out;
  write_file(out.path() / "README.md", "mine");
  CHECK_THROWS_AS(handout({.chapters = {&halo()}, .out = out.path()}), Error);
  CHECK(read_file(out.path() / "README.md") == "mine");
}

TEST_CASE("a file goes in only if one that is in names it, by its own path") {
  Edition edition = {{"book/src/SUMMARY.md", "[A](a.md)\n"}, {"x/y.cu", "#include \"deep/c.h\""}};
  const Edition used = {
      {"book/src/a.md", "![](figures/a.svg)\n<!-- begin include book/tables/t.md -->"},
      {"book/src/figures/a.svg", ""},
      {"book/tables/t.md", "book/examples/e.cu:part"},
      {"book/examples/e.cu", ""},
      {"chapters/common/deep/c.h", ""}};
  const Edition unused = {{"book/src/exam.md", "[key](key.md)"},
                          {"book/src/key.md", ""},
                          {"book/exam/a.md", ""},
                          {"book/tables/u.md", ""},
                          {"book/src/figures/key.svg", ""},
                          {"chapters/common/fix.h", ""}};
  Edition candidates = used;
  candidates.insert(unused.begin(), unused.end());
  add_what_is_named(edition, candidates);
  CHECK(candidates == unused);
  CHECK(edition.size() == 2 + used.size());
}

TEST_CASE("an edition for assessment has the questions, but not their answers or the later hints") {
  const Edition usual = edition_of({.chapters = {&halo()}});
  const Edition edition = edition_of({.chapters = {&halo()}, .hints = 1, .answers = false});
  const auto has = [](const Edition& files, const std::string& text) {
    return std::ranges::any_of(files, [&](auto& file) {
      return !file.first.starts_with(paths::chapter_template.string()) &&
             file.second.find(text) != std::string::npos;
    });
  };
  for (const std::string& text :
       {halo().hints[1], halo().hints[2], std::string("\n<details><summary>Answer"),
        std::string("\n## Spot it"), std::string("\nA memset writes one byte")}) {
    CAPTURE(text);
    CHECK(has(usual, text));
    CHECK_FALSE(has(edition, text));
  }
  CHECK(toml::parse(edition.at(shown(halo().facts())))["hints"][0] == halo().hints[0]);
  CHECK_MATCH(edition.at(shown(halo().fix_page())), "## Questions\n\n1\\. ");
}

TEST_CASE("an autograder is a zip file with Gradescope's two scripts at its top") {
  const WorkDir out;
  const Handout options{.chapters = {&halo()}, .out = out.path() / "a.zip", .autograder = true};
  REQUIRE(handout(options) == 0);
  Allowance allowance;
  const auto items = unpack({"a.zip", options.out}, {}, allowance);
  for (const char* name : {"setup.sh", "run_autograder", "workbook", "checks/05-halo/check.cpp"}) {
    CHECK_MESSAGE(std::ranges::count(items, std::string(name), &Item::name) == 1, name);
  }
  CHECK_THROWS_AS(handout(options), Error);
}
