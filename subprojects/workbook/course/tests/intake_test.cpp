// From what was handed in to each chapter's program. Nothing here is compiled.
#include <sys/stat.h>

#include "classroom.h"
#include "work.h"

using namespace workbook;
using namespace workbook::course;

namespace {

const Sources right = {{"halo.cu", right_answer()}};

class Intake : public Classroom {
 public:
  void put(const Sources& files) const { write_sources(files, path("")); }

  std::vector<Submission> find(const std::vector<std::string>& names,
                               const std::map<fs::path, std::string>& earlier = {}) const {
    Inbox inbox{.paths = {}, .staging = staging_.path(), .earlier = earlier};
    for (const std::string& name : names) inbox.paths.push_back(resolved(path(name)));
    return find_submissions(inbox);
  }

  std::string keys(const std::vector<std::string>& names,
                   const std::map<fs::path, std::string>& earlier = {}) const {
    std::vector<std::string> all;
    for (const Submission& each : find(names, earlier)) all.push_back(each.student.key());
    return join(all, "|");
  }

  static Work work(const Submission& submission, const Chapter& chapter = halo()) {
    return SortedFiles(contents_of(submission))
        .work_on(chapter, read_sources(chapter.starter()))
        .value_or(Work{});
  }
  Work work(const std::string& name, const Chapter& chapter = halo()) const {
    return work(find({name}).at(0), chapter);
  }

  std::string refusal(const std::string& name) const {
    try {
      work(name);
    } catch (const BadSources& error) {
      return error.what();
    }
    return "";
  }

 private:
  WorkDir staging_;
};

std::string starter_text() { return read_file(halo().starter() / "halo.cu"); }

}  // namespace

TEST_CASE("a chapter is found wherever it lies, and whatever it is called") {
  for (const char* place :
       {"chapters/05-halo/halo.cu", "05-halo/halo.cu", "a/b c/d/e/f/Chapters/05_Halo (1)/halo.cu",
        "halo.cu", "src/Halo-1.cu", "homework.cu", "main.cu", "halo.cu.txt", "05-halo/halo.cu.txt",
        "solutions/05-halo/halo.cu", "chapters/06-texel-centres/halo.cu"}) {
    CAPTURE(place);
    const Intake room;
    room.put({{std::string("ann/") + place, right_answer()},
              {"ann/__MACOSX/05-halo/halo.cu", "x"},
              {"ann/.git/05-halo/halo.cu", "x"},
              {"ann/report.pdf", "x"}});
    CHECK(room.work("ann").sources == right);
  }
}

TEST_CASE("in a whole copy, only chapters/ counts, and an untouched starter is no second version") {
  const Intake room;
  room.put({{"ann/chapters/05-halo/halo.cu", starter_text()},
            {"ann/solutions/05-halo/halo.cu", nearly_right()},
            {"ann/backups/05-halo/1/halo.cu", nearly_right()},
            {"ann/checks/05-halo/starter/halo.cu", nearly_right()}});
  CHECK(room.work("ann").sources.empty());
  room.put({{"ann/week2/chapters/05-halo/halo.cu", right_answer()},
            {"ann/same/05-halo/halo.cu", right_answer()}});
  CHECK(room.work("ann").sources == right);
  room.pack("ann", {"tar", "-czf"}, "ann.tar.gz");
  CHECK(room.work("ann.tar.gz").sources == right);
}

TEST_CASE("loose files of one name go to their own chapters, with the headers that they include") {
  const Intake room;
  const Chapter &image = find_chapter("6"), &volume = find_chapter("28");
  const std::string first = "#include \"Mine.h\"\n" + read_file(image.solution() / "resample.cu");
  const std::string second = read_file(volume.solution() / "resample.cu");
  room.put({{"a_1_10_resample.cu", second},
            {"a_1_11_resample-1.cu", first},
            {"a_1_12_Mine-1.h", "// mine"}});
  const auto found = room.find({"a_1_10_resample.cu", "a_1_11_resample-1.cu", "a_1_12_Mine-1.h"});
  REQUIRE(found.size() == 1);
  CHECK(Intake::work(found[0], image).sources == Sources{{"resample.cu", first}});
  CHECK(Intake::work(found[0], image).common == Sources{{"Mine.h", "// mine"}});
  CHECK(Intake::work(found[0], image).missing.contains("with_texture.h"));
  CHECK(Intake::work(found[0], volume).sources == Sources{{"resample.cu", second}});
}

TEST_CASE("what is uncertain is refused, by its cause") {
  const std::string utf16("\xFF\xFEi\0n\0", 6);
  const std::pair<Sources, std::string> cases[] = {
      {{{"a/05-halo/halo.cu", right_answer()}, {"b/05-halo/halo.cu", nearly_right()}},
       "two versions.*a/05-halo.*b/05-halo"},
      {{{"halo.cu", starter_text()}, {"halo_fixed.cu", right_answer()}},
       "halo_fixed.cu are two versions"},
      {{{"05-halo/halo.cu", nearly_right()}, {"halo.cu", right_answer()}}, "two versions"},
      {{{"05-halo/halo.cu", utf16}}, "UTF-16"},
      {{{"halo.cu", utf16}}, "UTF-16"},
      {{{"05-halo/halo.cu", "<<<<<<< HEAD\n"}}, "conflict marker"},
      {{{"05-halo/halo.cu", ""}}, "is empty"},
      {{{"05-halo/halo.docx", "x"}}, "no source file"},
      {{{"05-halo/halo.cu", std::string((1 << 20) + 1, ' ')}}, "limit of 1 MiB"},
      {{{"05-halo/halo.cu", "#include \"../../solutions/05-halo/halo.cu\""}}, "from solutions/"},
      {{{"work.rar", "Rar!"}}, "work.rar cannot be opened"},
      {{{"essay.pdf", "x"}}, "No chapter's program.*essay.pdf"},
      {{{"rewritten.cu", "int main() {}"}}, "rewritten.cu belongs to no chapter"}};
  for (const auto& one : cases) {
    const Intake room;
    write_sources(one.first, room.path("ann"));
    CHECK_MATCH(room.refusal("ann"), one.second);
  }
}

TEST_CASE("no link is followed, in a folder or in an archive") {
  const fs::path solutions = halo().solution().parent_path();
  const std::map<std::string, fs::path> links = {
      {"ann/chapters/05-halo/halo.cu", halo().solution() / "halo.cu"},
      {"ann/chapters/05-halo", halo().solution()},
      {"ann/chapters", solutions},
      {"ann", solutions}};
  for (const auto& [link, target] : links) {
    const Intake room;
    fs::create_directories(room.path(link).parent_path());
    fs::create_symlink(target, room.path(link));
    CHECK_MATCH(room.refusal("ann"), "symbolic link");
    if (link == "ann") continue;
    room.pack("ann", {"tar", "-cf"}, "ann.tar");
    CHECK_MATCH(room.refusal("ann.tar"), "symbolic link");
  }
  const Intake room;
  fs::create_directories(room.path("ann/05-halo"));
  REQUIRE(mkfifo(room.path("ann/05-halo/halo.cu").c_str(), 0600) == 0);
  CHECK_MATCH(room.refusal("ann"), "not an ordinary file");
}

TEST_CASE("an archive is read within its limits, and writes nothing outside") {
  const Intake room;
  write_zip(room.path("windows.zip"), {{"chapters\\05-halo\\halo.cu", right_answer()}});
  CHECK(room.work("windows.zip").sources == right);
  write_file(room.path("cut.zip"), read_file(room.path("windows.zip")).substr(0, 300));
  CHECK_MATCH(room.refusal("cut.zip"), "cannot be");
  write_zip(room.path("up.zip"), {{"../05-halo/halo.cu", right_answer()}});
  CHECK_MATCH(room.refusal("up.zip"), "leaves the archive");
  write_zip(room.path("absolute.zip"), {{room.path("escaped/05-halo/halo.cu"), right_answer()}});
  room.refusal("absolute.zip");
  CHECK_FALSE(fs::exists(room.path("escaped")));

  for (int depth = 2; depth <= 4; ++depth) {
    write_zip(room.path("windows.zip"), {{"inner.zip", read_file(room.path("windows.zip"))}});
    CHECK_MATCH(room.refusal("windows.zip"), (depth <= 3 ? "^$" : "limit of 3 other archives"));
  }
  write_zip(room.path("large.zip"), {{"a.png", std::string(3000, 0)}, {"b.png", ""}});
  for (Allowance allowance : {Allowance{.most_entries = 1}, Allowance{.most_bytes = 2000}}) {
    CHECK_THROWS_AS(unpack({"large.zip", room.path("large.zip")}, {}, allowance), BadSources);
  }
}

TEST_CASE("a download of a whole class is sorted by student, packed or not") {
  const Intake room;
  write_zip(room.path("own.zip"), {{"chapters/05-halo/halo.cu", right_answer()}});
  const std::string own = read_file(room.path("own.zip"));
  const std::pair<Sources, std::string> downloads[] = {
      {{{"liann_7_70_chapters-2.zip", own},
        {"liann_8_71_halo.cu", right_answer()},
        {"liann_8_72_notes.pdf", ""},
        {"ströbo_LATE_9_73_halo-1.cu", right_answer()}},
       "liann_7|liann_8|ströbo_9"},
      {{{"Bo Ström_41_assignsubmission_file/lab/halo.cu", right_answer()},
        {"Bo Ström_41_assignsubmission_onlinetext/onlinetext.html", ""},
        {"Ann Li_42_assignsubmission_file_/chapters.zip", own},
        {"Cy_43_assignsubmission_file_halo.cu", right_answer()}},
       "Ann Li_42|Bo Ström_41|Cy_43"}};
  for (const auto& [files, keys] : downloads) {
    fs::remove_all(room.path("lab"));
    write_sources(files, room.path("lab"));
    write_zip(room.path("lab.zip"), files);
    for (const char* name : {"lab", "lab.zip"}) {
      CHECK(room.keys({name}) == keys);
      for (const Submission& each : room.find({name})) CHECK(Intake::work(each).sources == right);
    }
  }
  room.put({{"dee/lab_1_2_final.zip", own}});
  CHECK(room.keys({"dee"}) == "dee");
}

TEST_CASE("each student has one name, which is no other's, from one grading to the next") {
  const Intake room;
  for (const char* place : {"ann/hw1", "bo/hw1/chapters", "late/ann"}) room.hand_in(place, "");
  room.put({{"cy.zip", ""}, {"cy/halo.cu", ""}});
  CHECK(room.keys({"bo/hw1/", "ann/hw1", "bo/./hw1/chapters"}) == "ann/hw1|bo/hw1");
  CHECK(room.keys({"cy.zip", "cy/halo.cu"}) == "cy");
  CHECK(room.keys({"bo/hw1"}, {{room.path("ann/hw1"), "hw1"}}) == "bo/hw1");
  CHECK(room.keys({"ann/hw1", "bo/hw1"}, {{room.path("ann/hw1"), "hw1"}}) == "bo/hw1|hw1");
  CHECK(room.keys({"late/ann"}, {{room.path("ann"), "ann"}}) == "ann");
  CHECK_THROWS_AS(room.keys({"mistyped"}), Error);
}
