#include "starter.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>

#include "backup.h"
#include "classroom.h"

using namespace workbook;

TEST_CASE("a changed starter is noticed, and found again where that can be done") {
  const WorkDir copy;
  const Sources published = {{"a.cu", "int wrong;\n"}}, fixed = {{"a.cu", "int right;\n"}};
  const fs::path starter = copy.path() / paths::starter("01-one");
  write_sources(published, starter);
  std::optional<Sources> recoverable;
  SUBCASE("by the seal") {
    write_file(copy.path() / paths::seal("01-one"), sealed(published));
    CHECK(sealed(published).find("wrong") == std::string::npos);
    recoverable = published;
  }
  SUBCASE("by the record and git") {
    write_file(copy.path() / paths::record("01-one") / "run.toml",
               fmt::format("programs.starter = '{}'", fingerprint(published)));
    const char* commit =
        "git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm a";
    if (run({.words = {"sh", "-c", commit}, .directory = copy.path()}).ok())
      recoverable = published;
  }
  CHECK(published_starter(copy.path(), "01-one") == published);
  write_sources(fixed, starter);
  CHECK(published_starter(copy.path(), "01-one") == recoverable);
}

TEST_CASE("with no room to write, there is no half backup, and the learner's files stay") {
  const WorkDir copy;
  const fs::path folder = copy.path() / "01-one";
  const Sources work = {{"a.cu", "small"}, {"b.cu", std::string(100'000, 'b')}};
  write_sources(work, folder);

  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{50'000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  int refusals = 0;
  for (const std::function<void()>& step : std::initializer_list<std::function<void()>>{
           [&] { back_up(folder, copy.path()); },
           [&] { replace_content(folder, {{"a.cu", ""}, {"c.cu", work.at("b.cu")}}); }}) {
    try {
      step();
    } catch (const Error&) {
      ++refusals;
    }
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  CHECK(refusals == 2);
  CHECK(fs::is_empty(copy.path() / "backups/01-one"));
  CHECK(std::distance(fs::directory_iterator(folder), {}) == 2);
  CHECK(read_sources(back_up(folder, copy.path())) == work);
}
