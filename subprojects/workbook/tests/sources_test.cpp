#include "sources.h"

#include <doctest/doctest.h>

#include "chapter.h"

using namespace workbook;
using doctest::Contains;

TEST_CASE("files are read as people save them") {
  const WorkDir folder;
  write_file(folder.path() / "a.cu", "\xEF\xBB\xBF// caf\xC3\xA9\r\nint a;\r\n");
  write_file(folder.path() / "my parts/b.h", "int b;\r");
  for (const char* stray : {"a.cu~", ".a.cu.swp", "a.out", ".git/c.h"})
    write_file(folder.path() / stray, "x");
  fs::create_symlink("nowhere", folder.path() / ".#a.cu");
  CHECK(read_sources(folder.path()) ==
        Sources{{"a.cu", "// caf\xC3\xA9\nint a;\n"}, {"my parts/b.h", "int b;\n"}});
  CHECK(read_sources(folder.path() / "absent").empty());
}

TEST_CASE("what cannot be checked is refused by name") {
  const WorkDir folder;
  const auto expect_refusal = [&](const char* why) {
    CHECK_THROWS_WITH_AS(read_sources(folder.path()), Contains(why), BadSources);
  };
  SUBCASE("UTF-16") {
    write_file(folder.path() / "a.cu", std::string("\xFF\xFEi\0n\0t\0", 8));
    expect_refusal("a.cu is UTF-16");
  }
  SUBCASE("a conflict that is not settled, or only in part") {
    write_file(folder.path() / "a.cu", "<<<<<<< yours\r\nint a;\r\n=======\r\n>>>>>>> new\r\n");
    expect_refusal("a.cu:1 has a conflict marker");
    write_file(folder.path() / "a.cu", "int a;\nint b;\n>>>>>>> new\n");
    expect_refusal("a.cu:3 has a conflict marker");
  }
  SUBCASE("too large") {
    write_file(folder.path() / "a.cu", std::string((1 << 20) + 1, ' '));
    expect_refusal("limit of 1 MiB");
  }
  SUBCASE("too many") {
    for (int i = 0; i <= 100; ++i) write_file(folder.path() / (std::to_string(i) + ".h"), "");
    expect_refusal("more than 100");
  }
  SUBCASE("a link") {
    fs::create_symlink(chapters()[0].checks() / "check.cpp", folder.path() / "a.cu");
    expect_refusal("symbolic link");
  }
  SUBCASE("a name that a shell would expand") {
    write_file(folder.path() / "$(date).cu", "");
    expect_refusal("rename it");
  }
}

TEST_CASE("a chapter is found by its number, its name or its folder") {
  const Chapter& chapter = chapters().back();
  for (const std::string& typed :
       {std::to_string(chapter.number()), chapter.id.substr(0, 2), chapter.name(), chapter.id,
        "chapters/" + chapter.id + "/", chapter.folder().string()}) {
    CHECK(&find_chapter(typed) == &chapter);
  }
  CHECK_THROWS_WITH(find_chapter(chapter.name() + "x"),
                    Contains(("Did you mean " + chapter.id).c_str()));
  CHECK_THROWS_WITH(find_chapter("99"), Contains("They run from"));
}
