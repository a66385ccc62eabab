#include "../tex.h"

#include <doctest/doctest.h>

#include "errors.h"
#include "random_text.h"
#include "text.h"

using namespace workbook;

namespace {

std::string inner(const std::string& tex) {
  return replace_matches(book::to_mathml(tex, false), "</?(math|mrow)>", "");
}

}  // namespace

TEST_CASE("formulas are read as TeX reads them") {
  CHECK(inner("x - 0.5") == "<mi>x</mi><mo>−</mo><mn>0.5</mn>");
  CHECK(inner("x^23") == "<msup><mi>x</mi><mn>2</mn></msup><mn>3</mn>");
  CHECK(inner("x^2_i") == inner("x_{i}^{2}"));
  CHECK(inner("x_i^2") == "<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>");
  CHECK(inner(R"(\frac12)") == "<mfrac><mn>1</mn><mn>2</mn></mfrac>");
  CHECK(inner(R"(\sum_i)") == "<munder><mo>∑</mo><mi>i</mi></munder>");
  CHECK(inner("65{,}535") == "<mn>65,535</mn>");
  CHECK(inner(R"(\text{a <b>})") == R"(<mtext class="roman">a&#160;&#60;b&#62;</mtext>)");
  CHECK(contains(inner(R"(\begin{cases} 1 & a \\ 2 & b \end{cases})"), "</mtr><mtr>"));
}

TEST_CASE("TeX that would not be set rightly is refused") {
  for (const char* tex : {R"(\nosuch)", "{x", "x}", "x^", "x^1^2", R"(\frac{1})", R"(\left( x)",
                          "a & b", R"(\sqrt[3]{x})", R"(\text{\alpha})", "\\"}) {
    CAPTURE(tex);
    CHECK_THROWS_AS(inner(tex), Error);
  }
  CHECK_THROWS_WITH(inner(std::string(100000, '{')), doctest::Contains("nested"));
}

TEST_CASE("any formula is refused, or is sound MathML that Markdown will leave alone") {
  RandomText random;
  int accepted = 0;
  for (int i = 0; i < 5000; ++i) {
    const std::string tex = random.from({"x",
                                         "1.5",
                                         "^",
                                         "_",
                                         "{",
                                         "}",
                                         "{a}",
                                         "<",
                                         "*",
                                         "|",
                                         "[",
                                         "]",
                                         "\n",
                                         "\\",
                                         "é",
                                         "'",
                                         "-",
                                         "\\frac",
                                         "\\left(",
                                         "\\right]",
                                         "\\text{a_*}",
                                         "\\{",
                                         "\\min",
                                         "\\begin{cases}",
                                         "&",
                                         "\\end{cases}",
                                         "`"},
                                        8);
    CAPTURE(tex);
    try {
      const std::string mathml = book::to_mathml(tex, false);
      ++accepted;
      REQUIRE(is_well_nested(mathml));
      REQUIRE(mathml.find_first_of("*_|[]`\\\n") == std::string::npos);
    } catch (const Error& error) {
      REQUIRE(error.what()[0] != 0);
    }
  }
  CHECK(accepted > 500);
}
