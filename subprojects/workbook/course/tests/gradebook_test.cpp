// From the ledger to the tables and the reports. Nothing here is compiled.
#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "class_page.h"
#include "classroom.h"
#include "reports.h"

using namespace workbook;
using namespace workbook::course;

namespace {

const std::string five = "05-halo", six = "06-texel-centres";
const Student ann{"ann"}, bo{"Bo Ström", "41", "moodle"}, cy{"cy", "7", "canvas"};

class Marks : public Classroom {
 public:
  void enter(const Student& student, const std::string& id, const Mark& mark) const {
    const Ledger ledger(grading, Backend::cpu);
    ledger.keep({.student = student});
    ledger.keep(student, id, mark, {id + ": verdict\n"});
  }
  void edit(const std::string& pattern, const std::string& text,
            const char* file = "grades.csv") const {
    REQUIRE(contains_match(read_file(grading.out / file), pattern));
    write_file(grading.out / file, replace_matches(read_file(grading.out / file), pattern, text));
  }
  std::string publish() { return grade_only({}); }
};

}  // namespace

TEST_CASE("what is typed into the table outlives later gradings, and the edited table is kept") {
  Marks room;
  room.enter(ann, five, {Status::wrong});
  room.enter({"007"}, five, {Status::cannot_check});
  CHECK(room.publish() == "007,,0\nann,0,0\n");
  CHECK(room.status == 2);

  // Sorted, with a column and a row more, from a spreadsheet with decimal commas.
  const std::string edited =
      "Name;05-halo;solved;comment\r\nann;1,00;1;\"oral; good\"\r\n7;0,5;0;\r\nzed;1;1;\r\n";
  write_file(room.grading.out / "grades.csv", edited);
  CHECK(room.publish() == "007,0.5,0,\nann,1,1,\"oral; good\"\nzed,1,1,\n");
  CHECK(room.status == 0);
  CHECK(read_file(room.grading.out / "earlier/grades-1.csv") == edited);
  CHECK_MATCH(room.feedback("ann"), "instructor has set the mark");
  CHECK_MATCH(room.feedback("007", "results.json"), "^  \"score\": 0.5,");

  room.enter(ann, five, {Status::did_not_build});
  room.enter(ann, six, {Status::solved});
  CHECK(room.publish() == "007,0.5,,0,\nann,1,1,2,\"oral; good\"\nzed,1,,1,\n");
  room.edit("^ann,1", "ann,0");
  room.edit("^zed.*\n", "", "overrides.csv");
  CHECK(room.publish() == "007,0.5,,0,\nann,0,1,1,\"oral; good\"\n");
  CHECK_FALSE(contains_match(room.table("overrides.csv"), "ann,,05"));
}

TEST_CASE("a deleted row stays away only if it had no mark") {
  Marks room;
  room.enter(ann, five, {Status::wrong});
  room.enter({"roster.csv"}, five, {Status::cannot_check});
  room.publish();
  room.edit("^(ann|roster).*\n", "");
  CHECK(room.publish() == "ann,0,0\n");
  CHECK(room.publish() == "ann,0,0\n");
  CHECK(room.status == 0);
}

TEST_CASE("a table whose edits cannot be read is left as it is") {
  Marks room;
  room.enter(ann, five, {Status::wrong});
  room.publish();
  for (const char* text :
       {"name,05-halo\nZo\xEB,1\n", "name,05-halo\nann,1\nann,0.5\n", "who,05-halo\n"}) {
    write_file(room.grading.out / "grades.csv", text);
    CHECK_THROWS_AS(room.publish(), Error);
    CHECK(read_file(room.grading.out / "grades.csv") == text);
  }
}

TEST_CASE("weights and partial credit give points, and leave the marks as they are") {
  Marks room;
  for (const Student& student : {ann, bo, cy}) room.enter(student, five, {Status::wrong, 4, 3});
  room.enter(ann, six, {Status::cannot_check});
  for (const Student& student : {bo, cy}) room.enter(student, six, {Status::solved, 2, 2});
  CHECK(room.publish() == "Bo Ström,0,1,1,41\nann,0,,0,\ncy,0,1,1,7\n");
  CHECK(room.table("status.csv") ==
        "Bo Ström,41,wrong,solved\nann,,wrong,cannot check\ncy,7,wrong,solved\n");

  room.grading.weights = {{five, 2}};
  room.grading.partial = true;
  room.publish();
  room.grading.weights.clear();
  room.grading.partial.reset();
  CHECK(room.publish() == "Bo Ström,0,1,1,41,2.5\nann,0,,0,,\ncy,0,1,1,7,2.5\n");
  CHECK(read_file(room.grading.out / "canvas.csv") ==
        "Student,ID,Section,out\nPoints Possible,,,3\ncy,7,,2.5\n");
  CHECK(room.table("moodle.csv") == "Participant 41,Bo Ström,2.5,\n");
  CHECK_MATCH(room.feedback("cy_7"), "2.5 of 3 points");
  CHECK_MATCH(room.feedback("ann", "junit.xml"), "failures=\"1\" errors=\"1\"");
  CHECK_MATCH(room.feedback("ann", "results.json"), "06-texel-centres \\(no mark yet\\)");
}

TEST_CASE("identical submissions are named to the instructor, and only counted for a student") {
  Marks room;
  for (const Student& student : {ann, bo})
    room.enter(student, five, {.status = Status::wrong, .work = "a", .mistake = "rare"});
  for (const char* name : {"d", "e", "f"})
    room.enter({name}, five, {.status = Status::wrong, .work = name, .mistake = "usual"});
  room.publish();
  const std::string page = read_file(room.grading.out / "class.html");
  CHECK_MATCH(page, "Identical submissions: Bo Ström, ann<");
  CHECK_MATCH(page, "3 × usual.*\n.*2 × rare");
  CHECK_MATCH(room.feedback("ann"), "identical to those of 1 other");
  CHECK_FALSE(contains_match(room.feedback("ann"), "Ström"));
  CHECK_FALSE(contains_match(room.feedback("d"), "identical"));
}

TEST_CASE("a folder in format 1 opens with its seed, all of its marks and its edits") {
  Marks room;
  const auto results = [](int score, const char* output) {
    return fmt::format(
        R"({{"score": {0}, "tests": [{{"name": "05-halo", "score": {0}, "output": "{1}\n"}}]}})",
        score, output);
  };
  write_sources(
      {{"grading.toml", "format = 1\nseed = 4711\n"},
       {"grades.csv",
        "name,05-halo,solved\nBo_41_assignsubmission_file,1,1\nann,1,0\ncy.zip,0,0\n"},
       {"feedback/Bo_41_assignsubmission_file/results.json", results(1, "solved")},
       {"feedback/ann/results.json", results(0, "The program does not build:")},
       {"feedback/cy.zip/results.json", results(0, "Nothing in this submission was checked.")},
       {"feedback/dropped/results.json", results(0, "3 values differ")},
       {".marks/ann/06-texel-centres.mark", "key 1 7 0\nsolved\n"}},
      room.grading.out);
  CHECK(room.publish() == "Bo,1,,1,41\nann,1,1,2,\ncy,0,,0,\ndropped,0,,0,\n");
  CHECK(room.table("overrides.csv") == "ann,,05-halo,1\n");
  CHECK_MATCH(room.table("status.csv"),
              "ann,,did not build,solved\ncy,,absent,not graded\ndropped,,wrong");
  CHECK_MATCH(room.feedback("dropped"), "--seed 4711\n\n3 values differ");
}

TEST_CASE("an output folder has a fresh seed and one grader, and is not someone else's") {
  const Classroom first, second, foreign, newer;
  const Ledger ledger(first.grading, Backend::cpu);
  CHECK(Ledger(second.grading, Backend::cpu).seed() != ledger.seed());
  CHECK_THROWS_AS(Ledger(first.grading, Backend::cpu), Error);
  write_file(foreign.grading.out / "grades.csv", "last year's");
  CHECK_THROWS_AS(Ledger(foreign.grading, Backend::cpu), Error);
  write_file(newer.grading.out / "grading.toml", "format = 3\nseed = 1\n");
  CHECK_THROWS_AS(Ledger(newer.grading, Backend::cpu), Error);
}

TEST_CASE("any name and any output stay text") {
  std::mt19937 engine(8);  // NOLINT(bugprone-random-generator-seed): a test has to repeat
  const std::string_view awkward = "=+-@ \t\r\n\"',;<>&#?%\x01\xC3\xA9\xEF\xBF\xBE";
  const auto reports_on = [](const std::string& text) {
    const Marks room;
    const Student student{as_text(text), as_text(text)};
    const Ledger ledger(room.grading, Backend::cpu);
    ledger.keep({.student = student, .notes = {"a" + text}});
    ledger.keep(student, five,
                {.status = Status::wrong, .mistake = "b" + text, .reason = text, .added = {text}},
                {});
    const Gradebook gradebook(ledger);
    CHECK_NOTHROW(gradescope_json(gradebook.sheets().at(0), {text}, 1));
    return junit_xml(gradebook.sheets().at(0), {text}, 1) + class_page(gradebook);
  };
  const std::string plain = reports_on("x");
  for (int round = 0; round < 100; ++round) {
    std::string text(1 + engine() % 8, ' ');
    for (char& byte : text) byte = awkward[engine() % awkward.size()];
    CAPTURE(text);
    const std::string pages = reports_on(text + "x");
    for (const char sign : {'<', '>', '"'})
      CHECK(std::ranges::count(pages, sign) == std::ranges::count(plain, sign));
    CHECK(as_text(pages) == pages);
    CHECK_FALSE(contains_match(pages, "&[^#]|\xEF\xBF\xBE|href=\"feedback/[^\"]*[#? ]"));
  }
}
