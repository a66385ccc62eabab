#include "../publish.h"

#include <doctest/doctest.h>

#include "errors.h"

using namespace workbook;

TEST_CASE("writing the site loses nobody's files") {
  const WorkDir work;
  const fs::path site = work.path() / "site", out = work.path() / "é out";
  write_file(site / "old.html", "1");
  write_file(out / "thesis.tex", "mine");
  CHECK_THROWS_AS(book::publish(site, out), Error);
  CHECK_THROWS_AS(book::publish(site, out / "thesis.tex"), Error);
  CHECK(!fs::exists(out / "old.html"));

  fs::rename(out / "thesis.tex", out / ".hidden");
  book::publish(site, out);
  write_file(out / "CNAME", "mine");
  fs::rename(site / "old.html", site / "new.html");
  book::publish(site, out);
  CHECK(!fs::exists(out / "old.html"));
  CHECK(read_file(out / "new.html") == "1");
  CHECK(read_file(out / "CNAME") == "mine");
  CHECK(read_file(out / ".hidden") == "mine");
}
