#include "../page.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "../markdown.h"
#include "random_text.h"
#include "text.h"

using namespace workbook;
using namespace workbook::book;

namespace {

struct Refreshed {
  Page page{.file = "p.md"};
  std::string text;

  explicit Refreshed(const std::string& source) {
    const auto echo = [](Page&, const Arguments& words) {
      return code_block("", join(words, "\n") + "\n<!-- end -->");
    };
    text = refreshed(page, source, {{"echo", {0, 2, echo}}});
  }

  std::string problems() const { return join(page.problems, "\n"); }
};

}  // namespace

TEST_CASE("a marker's words come back as they were written") {
  RandomText random;
  for (int i = 0; i < 2000; ++i) {
    Arguments words(1 + random.below(4));
    std::string line = "<!-- begin";
    for (std::string& word : words) {
      word = random.from({"a", " ", "\"", "--", "^}", "\\(", "\\\\", "é", "$", "="}, 6);
      line += " \"" + replace_matches(word, "\"", "\\\"") + "\"";
    }
    CAPTURE(line);
    REQUIRE(parse_marker(line + " -->") == words);
  }
  CHECK_FALSE(parse_marker("<!-- begin -->"));
}

TEST_CASE("each fault is reported at its line") {
  const std::pair<const char*, const char*> faults[] = {{"<!-- begin nosuch -->", "no part nosuch"},
                                                        {"<!-- begin echo a b c -->", "not 3"},
                                                        {"<!-- begin echo \"a -->", "quotes"},
                                                        {"<!-- end -->", "has not begun"},
                                                        {"<!-- begin echo -->", "has no <!-- end"},
                                                        {"{{#fix}}", "upgrade"},
                                                        {"```", "not closed"}};
  for (const auto& fault : faults) {
    const std::string problems = Refreshed(std::string("Text.\n\n") + fault.first).problems();
    CAPTURE(problems);
    CHECK(problems.starts_with("p.md:3: "));
    CHECK(contains(problems, fault.second));
  }
}

TEST_CASE("a forgotten end does not swallow the author's text") {
  CHECK(contains(
      Refreshed("<!-- begin echo -->\nMine.\n<!-- begin echo -->\n<!-- end -->\n").problems(),
      "The part before"));
}

TEST_CASE("a refresh replaces what is stale, keeps the rest, and changes nothing a second time") {
  RandomText random;
  int with_parts = 0;
  for (int i = 0; i < 1500; ++i) {
    const std::string source =
        random.from({"\n", "own é\n", "```\n<!-- begin echo -->\nown\n```\n", "<!-- end -->\n",
                     "<!-- begin echo a -->\nstale\n<!-- end -->\n",
                     "  <!-- begin echo -->\n  <!-- end -->\n", "<!-- other -->\n"},
                    8);
    CAPTURE(source);
    const Refreshed once(source);
    if (!once.problems().empty()) continue;
    REQUIRE(Refreshed(once.text).text == once.text);
    REQUIRE_FALSE(contains(once.text, "stale"));
    REQUIRE(std::ranges::count(once.text, 'w') == std::ranges::count(source, 'w'));
    with_parts += contains(source, "stale");
  }
  CHECK(with_parts > 50);
}

TEST_CASE("text stays text") {
  CHECK(with_code("a<b> `c*` *d* $e") == R"(a\<b> `c*` \*d\* \$e)");
  CHECK(with_code("Call f(), in a.cu. (See tex2D)") == "Call `f()`, in `a.cu`. (See `tex2D`)");
  CHECK(cell("`a|b`") == R"(`a\|b`)");
  CHECK(html("<\"") == "&#60;&#34;");
  CHECK(code_block("text", "```\n<b>") == "````text\n```\n<b>\n````\n");
}
