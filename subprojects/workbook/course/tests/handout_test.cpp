#include "classroom.h"
#include "edition.h"

using namespace workbook;
using namespace workbook::course;

TEST_CASE("a student edition has the starters, and no file or fold that holds a fix") {
  const Edition edition = student_edition(find_chapters({}));
  for (const auto& file : edition) {
    const std::string &name = file.first, &content = file.second;
    CAPTURE(name);
    CHECK_FALSE(contains_match(
        name,
        R"(^(solutions|build|\.git)/|\.patch$|-steps\.md$|^(subprojects/workbook|checks/speed).*/tests/.*\.cpp|/peers/.*\.cu$|/record/solution)"));
    if (name.ends_with(".md"))
      CHECK_FALSE(contains_match(content, R"(^\{\{#(fix|solution|output solution))"));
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
  CHECK_MATCH(edition.at("book/src/05-halo.md"),
              "## The fix\n\nThis edition leaves the fix out.*\n\n## Spot");
}

TEST_CASE("an edition of chosen chapters has nothing of the others") {
  const Edition edition = student_edition(find_chapters({"halo", "2-3", "5"}));
  CHECK(edition.at("checks/chapters.txt") == "02-silent-fetch\n03-split-program\n05-halo\n");
  for (const auto& file : edition)
    CHECK_MESSAGE(!contains_match(file.first, "04-lookup"), file.first);
  CHECK_THROWS_AS(find_chapters({"5-2"}), Error);
  CHECK_THROWS_AS(find_chapters({"1-99"}), Error);
}

TEST_CASE("a fix is cut from a page with CRLF too, and half a fold is refused") {
  CHECK_FALSE(
      contains_match(without_fixes("a\r\n {{#fix}} \r\nsecret\r\n{{/fix}}\r\nb", "p"), "secret"));
  CHECK_THROWS_AS(without_fixes("{{#fix}}\nsecret\n", "p"), Error);
  CHECK_THROWS_AS(without_fixes("{{#fixx}}\nsecret\n{{/fix}}\n", "p"), Error);
}

TEST_CASE("a handout overwrites nothing") {
  const WorkDir out;
  write_file(out.path() / "README.md", "mine");
  CHECK_THROWS_AS(handout({&halo()}, out.path()), Error);
  CHECK(read_file(out.path() / "README.md") == "mine");
}
