#include "classroom.h"
#include "starter.h"

using namespace workbook;
using namespace workbook::course;

namespace {

// A copy of a workbook of one chapter.
class Copy {
 public:
  Copy(const Sources& starter, const Sources& work) {
    write_file(path() / "checks/chapters.txt", "01-one\n");
    write_sources(starter, path() / "checks/01-one/starter");
    write_file(path() / paths::seal("01-one"), sealed(starter));
    write_sources(work, chapter());
  }
  explicit Copy(const Sources& starter) : Copy(starter, starter) {}

  const fs::path& path() const { return folder_.path(); }
  fs::path chapter() const { return path() / "chapters/01-one"; }
  Sources work() const { return read_sources(chapter()); }

 private:
  WorkDir folder_;
};

const Sources first = {{"a.cu", "1\n2\n3\n4\n5\n"}, {"gone.h", "x\n"}, {"unwanted.h", "y\n"}};
const Sources second = {{"a.cu", "1\n2\n3\n4\nfive\n"}, {"new.h", "z\n"}, {"unwanted.h", "y\n"}};

}  // namespace

TEST_CASE("the learner's changes and the release's both arrive, and the old copy stays") {
  const Copy old(first,
                 {{"a.cu", "one\r\n2\r\n3\r\n4\r\n5\r\n"}, {"gone.h", "x\n"}, {"own/b.h", "b"}});
  const Copy fresh(second);
  write_file(old.chapter() / "notes.txt", "to ask");
  const Sources before = old.work();
  for (int call = 0; call < 2; ++call) {
    CHECK(update(old.path(), fresh.path()) == 0);
    CHECK(fresh.work() ==
          Sources{{"a.cu", "one\n2\n3\n4\nfive\n"}, {"new.h", "z\n"}, {"own/b.h", "b"}});
  }
  CHECK(read_file(fresh.chapter() / "notes.txt") == "to ask");
  CHECK(old.work() == before);
}

TEST_CASE("a conflict keeps both versions, and an edited file outlives its removal") {
  const Copy old(first, {{"a.cu", "1\n2\n3\n4\nmine"}, {"gone.h", "edited\n"}}), fresh(second);
  CHECK(update(old.path(), fresh.path()) == 1);
  CHECK(read_file(fresh.chapter() / "a.cu") ==
        "1\n2\n3\n4\n<<<<<<< yours\nmine\n=======\nfive\n>>>>>>> new\n");
  CHECK(read_file(fresh.chapter() / "gone.h") == "edited\n");
}

TEST_CASE("work in the new copy is never replaced") {
  const Sources newer_work = {{"a.cu", "today\n"}};
  const Copy edited(first, {{"a.cu", "last week\n"}}), untouched(first), fresh(second, newer_work);
  CHECK(update(edited.path(), fresh.path()) == 1);
  CHECK(update(untouched.path(), fresh.path()) == 0);
  CHECK(fresh.work() == newer_work);
  CHECK_THROWS_AS(update(fresh.path(), fresh.path()), Error);
  CHECK_THROWS_AS(update(edited.chapter(), fresh.path()), Error);
}

TEST_CASE("all that is the learner's comes along, and nothing that tools made") {
  const Copy old(first), fresh(second);
  const Sources own = {{"chapters/common/mine/helper.h", "h"},
                       {"chapters/common/notes.md", "n"},
                       {"chapters/report.md", "r"},
                       {"chapters/try/a.cu", "t"},
                       {"backups/01-one/1/a.cu", "b"},
                       {"diary.txt", "d"},
                       {".vscode/settings.json", "{}"}};
  write_sources(own, old.path());
  write_sources({{"build/build.ninja", ""}, {".git/HEAD", ""}, {"checks/runner/old.cpp", ""}},
                old.path());
  CHECK(update(old.path(), fresh.path()) == 0);
  for (const auto& [name, text] : own) CHECK(read_file(fresh.path() / name) == text);
  for (const char* name : {"build", ".git", "checks/runner"})
    CHECK_FALSE(fs::exists(fresh.path() / name));

  write_file(fresh.path() / "chapters/report.md", "newer");
  CHECK(update(old.path(), fresh.path()) == 1);
  CHECK(read_file(fresh.path() / "chapters/report.md") == "newer");
}

TEST_CASE("an edit to a common header is merged, or else saved") {
  const Copy old(first), fresh(first);
  const fs::path header = paths::common / "c.h";
  write_file(old.path() / header, "mine\n2\n3\n4\n");
  write_file(fresh.path() / header, "1\n2\n3\nnew\n");
  SUBCASE("a student edition knows what it was") {
    write_file(old.path() / paths::seal("common"), sealed({{"c.h", "1\n2\n3\n4\n"}}));
    update(old.path(), fresh.path());
    CHECK(read_file(fresh.path() / header) == "mine\n2\n3\nnew\n");
  }
  SUBCASE("another copy does not") {
    update(old.path(), fresh.path());
    CHECK(read_file(fresh.path() / header) == "1\n2\n3\nnew\n");
    CHECK(read_file(fresh.path() / "backups/common/1/c.h") == "mine\n2\n3\n4\n");
  }
}

TEST_CASE("work arrives though a replace in all files has put it into the starter too") {
  Sources work = first;
  work["a.cu"] = "one\n2\n3\n4\n5\n";
  const Copy old(first, work), fresh(second);
  write_sources(work, old.path() / paths::starter("01-one"));
  SUBCASE("merged, where the seal has the starter") {
    CHECK(update(old.path(), fresh.path()) == 0);
    CHECK(fresh.work().at("a.cu") == "one\n2\n3\n4\nfive\n");
  }
  SUBCASE("whole, where nothing has") {
    fs::remove(old.path() / paths::seal("01-one"));
    CHECK(update(old.path(), fresh.path()) == 1);
    CHECK(fresh.work() == work);
  }
}
