// Whole gradings, with the real judge.
#include "classroom.h"
#include "judge.h"

using namespace workbook;
using namespace workbook::course;

TEST_CASE("each submission gets its own row and status, whatever the others are") {
  Classroom room;
  room.hand_in("Zoë Müller/chapters",
               "\xEF\xBB\xBF" + replace_matches(right_answer(), "\n", "\r\n"));
  room.hand_in("=1+1", nearly_right());
  write_file(room.path("=1+1/checks/05-halo/check.cpp"), "// nothing to check");
  room.hand_in("typo, \"O'Neil\"", "int broken = oops;");
  write_file(room.path("other/chapters/01-late-error/main.cu"), "");
  write_file(room.path("packed.zip"), "PK");

  CHECK(room.grade_all() ==
        "'=1+1,0,0\nZoë Müller,1,1\nother,0,0\npacked,,0\n\"typo, \"\"O'Neil\"\"\",0,0\n");
  CHECK(room.status == 2);
  CHECK(replace_matches(room.table("status.csv"), "^.*,,", "") ==
        "wrong\nsolved\nabsent\ncannot check\ndid not build\n");
  CHECK(
      read_file(room.grading.out / "grades.csv").starts_with("\xEF\xBB\xBFname,05-halo,solved\n"));
  CHECK_MATCH(room.feedback("typo, \"O'Neil\""), "chapters/05-halo/halo.cu:1.*oops");
  CHECK_MATCH(room.feedback("other"), "chapters/05-halo was not handed in");
  CHECK_MATCH(room.feedback("packed"), "cannot be opened");
  CHECK_MATCH(room.feedback("Zoë Müller", "results.json"), "^  \"score\": 1,");
  CHECK_MATCH(room.feedback("=1+1", "junit.xml"), "tests=\"1\" failures=\"1\" errors=\"0\"");
  CHECK_MATCH(room.feedback("=1+1"), "^ +\\+  result\\[0\\] \\+= width > 8;");

  // With the seed that it names, the feedback is what the student's own copy says.
  const std::string text = room.feedback("=1+1");
  const uint64_t seed = std::stoull(text.substr(text.find("--seed ") + 7));
  const Verdict own = judge(halo(), {{"halo.cu", nearly_right()}}, {.seed = seed});
  CHECK(text.find(present(halo(), own, {.picture_path = "05-halo.png"})) != std::string::npos);
  CHECK(room.feedback("=1+1", "05-halo.png") == own.picture);
}

TEST_CASE("a helper in chapters/common counts, as it does for check, and is flagged") {
  Classroom room;
  room.hand_in("ann/chapters",
               "#include \"my/outer.h\"\nstatic_assert(ONE + TWO == 3);\n" + right_answer());
  write_sources(
      {{"my/outer.h", "#include \"inner.h\"\n#include \"cuda_check.h\"\n"},
       {"my/inner.h", "#define ONE 1\n"},
       {"cuda_check.h", read_file(root() / paths::common / "cuda_check.h") + "#define TWO 2\n"}},
      room.path("ann") / paths::common);
  CHECK(room.grade_all() == "ann,1,1\n");
  CHECK_MATCH(room.feedback("ann"),
              "Changed: chapters/common/cuda_check.h\n +Added: chapters/common/my/inner.h");
}

TEST_CASE("a spare copy costs no mark: it is harmless, or it is named") {
  Classroom room;
  const Chapter& split = find_chapter("1");
  const Sources solution = read_sources(split.solution());
  room.grading.chapters = {&split, &halo()};
  room.hand_in("beside", read_file(halo().starter() / "halo.cu"));
  write_file(room.path("beside/05-halo/halo_fixed.cu"), right_answer());
  room.hand_in("harmless", right_answer());
  write_file(room.path("harmless/05-halo/halo_old.cu"), nearly_right());
  write_sources(solution, room.path("link") / split.id);
  fs::copy(split.starter() / "kernels.cu", room.path("link") / split.id / "kernels - Copy.cu");
  write_file(room.path("renamed/05-halo/mine.cu"), right_answer());
  write_file(room.path("some") / split.id / "kernels.cu", solution.at("kernels.cu"));
  CHECK(room.grade_all() == "beside,0,,0\nharmless,0,1,1\nlink,,0,0\nrenamed,0,1,1\nsome,1,0,1\n");
  CHECK_MATCH(room.feedback("beside"), "halo_fixed.cu may be");
  CHECK_MATCH(room.feedback("link"), "builds only without kernels - Copy.cu");
  CHECK_MATCH(room.feedback("harmless"), "Added files: halo_old.cu");
}

TEST_CASE("a later call adds to the table, and judges only what is new, cut short or asked for") {
  Classroom room;
  for (const char* name : {"cut", "same"}) room.hand_in(name, nearly_right());
  room.grade_all();
  const auto mark = [&](const char* name) {
    return room.grading.out / ".ledger/students" / name / "05-halo.mark";
  };
  const std::string settings = read_file(room.grading.out / "grading.toml");
  const std::string feedback = room.feedback("cut");
  fs::resize_file(mark("cut"), fs::file_size(mark("cut")) - 10);
  // Only a mark that is reused keeps this.
  write_file(mark("same"), replace_matches(read_file(mark("same")), "\"wrong\"", "\"solved\""));
  CHECK(room.grade_all() == "cut,0,0\nsame,1,1\n");
  CHECK(room.feedback("cut") == feedback);
  CHECK(read_file(room.grading.out / "grading.toml") == settings);

  room.hand_in("late/cut", right_answer());
  room.hand_in("late/new", right_answer());
  room.grading.chapters.clear();
  CHECK(room.grade_only({"late/cut", "late/new"}) == "cut,1,1\nnew,1,1\nsame,1,1\n");

  fs::remove_all(room.path("late/new/05-halo"));
  write_sources(read_sources(find_chapter("6").solution()), room.path("late/new"));
  room.grading.chapters = find_chapters({"5", "6"});
  CHECK(room.grade_only({"late/new"}) == "cut,1,,1\nnew,1,1,2\nsame,1,,1\n");

  room.grading.regrade = true;
  CHECK(room.grade_only({"same"}) == "cut,1,,1\nnew,1,1,2\nsame,0,0,0\n");
  CHECK_MATCH(read_file(room.grading.out / "class.html"), "was solved in an earlier grading");
}
