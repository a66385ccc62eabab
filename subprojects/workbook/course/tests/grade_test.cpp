#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <random>

#include "classroom.h"
#include "judge.h"
#include "reports.h"

using namespace workbook;
using namespace workbook::course;

TEST_CASE("chapters are found however a submission was packed") {
  const Classroom room;
  const std::map<std::string, std::string> places = {
      {"clone", "clone/chapters"}, {"bare", "bare"}, {"deep", "deep/hw 1/workbook/chapters"}};
  for (const auto& [name, place] : places) room.hand_in(place, "// mine");
  for (const char* decoy :
       {"clone/solutions", "clone/checks", "deep/__MACOSX/chapters", "deep/.git"}) {
    room.hand_in(decoy, "// not mine");
  }
  for (const auto& [name, place] : places) {
    const auto found = find_submissions({room.path(name) / ""});
    CHECK(found.at(0).name == name);
    CHECK(found.at(0).chapters == room.path(place));
  }
  CHECK(find_submissions({room.path("clone/chapters")}).at(0).name == "clone");
  CHECK_MATCH(find_submissions({room.path("")}).at(0).problem, "in 3 places.*FOLDER/\\*");
  CHECK_THROWS_AS(find_submissions({room.path("mistyped")}), Error);
}

TEST_CASE("folders of one name are told apart, and one that is named twice counts once") {
  const Classroom room;
  for (const char* place : {"ann/hw1", "bo/hw1/chapters"}) room.hand_in(place, "");
  const auto found =
      find_submissions({room.path("bo/hw1"), room.path("ann/hw1"), room.path("bo/./hw1")});
  REQUIRE(found.size() == 2);
  CHECK(found[0].name == "ann/hw1");
  CHECK(found[1].name == "bo/hw1");
  CHECK_THROWS_AS(find_submissions({room.path("bo/hw1"), room.path("bo/hw1/chapters")}), Error);
}

TEST_CASE("each submission gets its own row, whatever the others are") {
  Classroom room;
  room.hand_in("Zoë Müller/chapters",
               "\xEF\xBB\xBF" + replace_matches(right_answer(), "\n", "\r\n"));
  const std::string nearly =
      replace_matches(right_answer(), "return result;", "result[0] += width > 8; return result;");
  room.hand_in("=1+1", nearly);
  write_file(room.path("=1+1/checks/05-halo/check.cpp"), "// nothing to check");
  room.hand_in("typo, \"O'Neil\"", "int broken = oops;");
  write_file(room.path("partial/chapters/01-late-error/main.cu"), "");
  write_file(room.path("packed.zip"), "PK");
  fs::create_directories(room.path("pipe/05-halo"));
  REQUIRE(mkfifo(room.path("pipe/05-halo/halo.cu").c_str(), 0600) == 0);

  CHECK(room.grade_all() ==
        "'=1+1,0,0\nZoë Müller,1,1\npacked.zip,0,0\npartial,0,0\npipe,0,0\n\"typo, "
        "\"\"O'Neil\"\"\",0,0\n");
  CHECK(
      read_file(room.grading.out / "grades.csv").starts_with("\xEF\xBB\xBFname,05-halo,solved\n"));
  CHECK_MATCH(room.feedback("typo, \"O'Neil\""), "chapters/05-halo/halo.cu:1.*oops");
  CHECK_MATCH(room.feedback("partial"), "chapters/05-halo was not handed in");
  CHECK_MATCH(room.feedback("packed.zip"), "not a folder");
  CHECK_MATCH(room.feedback("pipe"), "^  chapters/05-halo/halo.cu is not an ordinary file");
  CHECK_MATCH(room.feedback("Zoë Müller", "results.json"), "^  \"score\": 1,");
  CHECK_MATCH(room.feedback("=1+1", "junit.xml"), "tests=\"1\" failures=\"1\" errors=\"0\"");

  // With the seed that it names, the feedback is what the student's own copy says.
  const std::string text = room.feedback("=1+1");
  const uint64_t seed = std::stoull(text.substr(text.find("--seed ") + 7));
  const Verdict own = judge(halo(), {{"halo.cu", nearly}}, {.seed = seed});
  CHECK(text.ends_with(present(halo(), own, {.picture_path = "05-halo.png"})));
  CHECK(room.feedback("=1+1", "05-halo.png") == own.picture);
}

TEST_CASE("a link to the solution, at any level, or an #include of it earns nothing") {
  Classroom room;
  const fs::path solutions = halo().solution().parent_path();
  const std::map<std::string, fs::path> links = {
      {"a/chapters/05-halo/halo.cu", halo().solution() / "halo.cu"},
      {"b/chapters/05-halo", halo().solution()},
      {"c/chapters", solutions},
      {"d/deeper", solutions},
      {"e", solutions}};
  for (const auto& [link, target] : links) {
    fs::create_directories(room.path(link).parent_path());
    fs::create_symlink(target, room.path(link));
  }
  room.hand_in("f", fmt::format("#include \"{}/halo.cu\"", halo().solution().string()));
  CHECK(room.grade_all() == "a,0,0\nb,0,0\nc,0,0\nd,0,0\ne,0,0\nf,0,0\n");
  for (const char* name : {"a", "b", "c", "d", "e"}) CHECK_MATCH(room.feedback(name), "[Ll]ink");
  CHECK_MATCH(room.feedback("f"), "includes a file from solutions/");
}

TEST_CASE("a second call judges only what has changed or was cut short") {
  Classroom room;
  for (const char* name : {"cut", "late", "same"}) room.hand_in(name, "#error not yet");
  room.grade_all();
  const auto mark = [&](const char* name) {
    return room.grading.out / ".marks" / name / "05-halo.mark";
  };
  const auto written = fs::last_write_time(mark("same"));
  const std::string record = read_file(room.grading.out / "grading.toml");
  const std::string feedback = room.feedback("cut");
  fs::resize_file(mark("cut"), fs::file_size(mark("cut")) - 10);
  room.hand_in("late", right_answer());

  CHECK(room.grade_all() == "cut,0,0\nlate,1,1\nsame,0,0\n");
  CHECK(fs::last_write_time(mark("same")) == written);
  CHECK(room.feedback("cut") == feedback);
  CHECK(read_file(room.grading.out / "grading.toml") == record);

  room.grading.seed = 7;
  room.grade_all();
  CHECK(fs::last_write_time(mark("same")) != written);
}

TEST_CASE("an output folder has a fresh seed and one grader, and is not someone else's") {
  const Classroom first, second, foreign, newer;
  const Ledger ledger(first.grading, Backend::cpu);
  CHECK(Ledger(second.grading, Backend::cpu).seed() != ledger.seed());
  CHECK_THROWS_AS(Ledger(first.grading, Backend::cpu), Error);
  write_file(foreign.grading.out / "grades.csv", "last year's");
  CHECK_THROWS_AS(Ledger(foreign.grading, Backend::cpu), Error);
  write_file(newer.grading.out / "grading.toml", "format = 2\nseed = 1\n");
  CHECK_THROWS_AS(Ledger(newer.grading, Backend::cpu), Error);
}

TEST_CASE("any name and any output stay text") {
  std::mt19937 engine(8);  // NOLINT(bugprone-random-generator-seed): a test has to repeat
  const std::string_view awkward = "=+-@ \t\r\n\"',;<>&\x01\xC3\xA9\xEF\xBF\xBE";
  for (int round = 0; round < 300; ++round) {
    std::string text(1 + engine() % 8, ' ');
    for (char& byte : text) byte = awkward[engine() % awkward.size()];
    CAPTURE(text);
    const Sheet sheet{text, {&halo()}, {Mark{.feedback = text}}, 1};
    const std::string row = replace_matches(csv_row(sheet), "\n", "\t");
    CHECK_MATCH(row, "^([^\",;\t]*|\"([^\"]|\"\")*\"),0,0\t$");
    CHECK_FALSE(contains_match(row, "^\"?[ \t]*[-=+@]"));
    const std::string xml = junit_xml(sheet);
    CHECK(std::ranges::count(xml, '<') == 12);
    CHECK(std::ranges::count(xml, '"') == 20);
    CHECK_FALSE(contains_match(xml, "&[^#]|\x01|\xC3[^\xA9\xBF\xBE]|\xEF\xBF\xBE"));
    CHECK_NOTHROW(gradescope_json(sheet));
  }
}

TEST_CASE("a mark that could not be given is not a zero") {
  const Sheet sheet{"ann", {&halo()}, {std::nullopt}, 1};
  CHECK(csv_row(sheet) == "ann,,0\n");
  CHECK_MATCH(junit_xml(sheet), "failures=\"0\" errors=\"1\"");
}
