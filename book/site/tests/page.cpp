#include "../page.h"

#include <doctest/doctest.h>

#include "../markdown.h"
#include "errors.h"
#include "random_text.h"
#include "text.h"

using namespace workbook;
using namespace workbook::book;

namespace {

struct Expanded {
  Page page{.name = "p.md"};
  std::string text;

  explicit Expanded(const std::string& source) {
    const auto echo = [](Page&, const Arguments& words) { return join(words, "\n"); };
    text = expand(page, source, {{"echo", {0, 2, echo}}, {"fold", {0, 0, echo, "More"}}});
  }

  std::string problems() const { return join(page.problems, "\n"); }
};

}  // namespace

TEST_CASE("a directive's arguments come back as they were written") {
  RandomText random;
  for (int i = 0; i < 2000; ++i) {
    Arguments arguments(random.below(4));
    std::string line = "{{#name";
    for (std::string& argument : arguments) {
      argument = random.from({"a", " ", "\"", "}}", "^}", "\\(", "\\\\", "é", "$", "="}, 6);
      line += " \"" + replace_matches(argument, "\"", "\\\"") + "\"";
    }
    CAPTURE(line);
    const auto call = parse_call(line + "}}");
    REQUIRE(call.value_or(Call{}).name == "name");
    REQUIRE(call.value_or(Call{}).arguments == arguments);
  }
}

TEST_CASE("each fault is reported at its line") {
  const std::pair<const char*, const char*> faults[] = {{"{{#nosuch}}", "no directive nosuch"},
                                                        {"{{#echo a b c}}", "not 3"},
                                                        {"{{#echo \"a}}", "quotes"},
                                                        {"{{/fold}}", "closes nothing"},
                                                        {"{{#fold}}", "{{/fold}} is missing"},
                                                        {"see {{#echo}}", "line of its own"},
                                                        {"```", "not closed"},
                                                        {"$$x", "not closed"},
                                                        {"$\\nosuch$", "\\nosuch"}};
  for (const auto& fault : faults) {
    const std::string problems = Expanded(std::string("Text.\n\n") + fault.first).problems();
    CAPTURE(problems);
    CHECK(problems.starts_with("book/src/p.md:3: "));
    CHECK(contains(problems, fault.second));
  }
  CHECK(contains(Expanded(std::string(70000, '[')).problems(), "64 KiB"));
}

TEST_CASE("a dollar in code, in a price or in a picture's text starts no formula") {
  for (const char* text : {"`$a$` and ``$b` $``\n", "```sh\n$a$\n```\n", "$5 and $6\n", "\\$a\\$\n",
                           "![from $a$](f.svg)\n", "````\n```\n$a$\n````\n"}) {
    CHECK(Expanded(text).text == text);
  }
  CHECK(contains(Expanded("a $x +\ny$ b").text, "<math>"));
  CHECK(contains(Expanded("{{#echo $x$}}").text, "$x$"));
}

TEST_CASE("escapes, margins and CUDA's code blocks") {
  CHECK(Expanded("`\\{{#echo}}`").text == "`{{#echo}}`\n");
  CHECK(contains(Expanded("- item\n\n  {{#echo a b}}").text, "\n  a\n  b\n"));
  CHECK(Expanded("```cuda\nx\n```").text == "```cpp\nx\n```\n");
}

TEST_CASE("only a link to a chapter number that the edition lacks becomes text") {
  const Expanded absent("See [chapter [99]](99-none.md#top).");
  CHECK(absent.text == "See chapter [99].\n");
  CHECK(absent.page.absent_chapters == Arguments{"99-none.md#top"});
  const std::string misspelt = "[it](" + chapters().at(0).id + "x.md)\n";
  CHECK(Expanded(misspelt).text == misspelt);
}

TEST_CASE("any page expands the same with CRLF and a byte-order mark, and its folds balance") {
  RandomText random;
  int folded = 0;
  for (int i = 0; i < 1500; ++i) {
    const std::string source = random.from(
        {"\n", "\n", "a ", "`", "\n```\n", "$x$", "$", "\\", "[", "](", ")", "![", "{{", "é",
         "\n{{#fold}}\n", "\n{{/fold}}\n", "\n{{#fold}}\na\n{{/fold}}\n", "\n{{#echo b}}\n"},
        10);
    CAPTURE(source);
    const Expanded plain(source);
    const Expanded windows("\xEF\xBB\xBF" + replace_matches(source, "\n", "\r\n"));
    REQUIRE(windows.text == plain.text);
    REQUIRE(windows.problems() == plain.problems());
    if (!plain.problems().empty()) continue;
    REQUIRE(is_well_nested(plain.text));
    folded += contains(plain.text, "<details");
  }
  CHECK(folded > 50);
}

TEST_CASE("text stays text") {
  CHECK(with_code("a<b> `c*` *d*") == "a&#60;b&#62; <code>c&#42;</code> &#42;d&#42;");
  CHECK(with_code("Call f(), in a.cu. (See tex2D)") ==
        "Call <code>f()</code>, in <code>a.cu</code>. (See <code>tex2D</code>)");
  CHECK(code_block("text", "```\n<b>") == "````text\n```\n<b>\n````\n");
}
