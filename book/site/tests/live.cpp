#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "live/figure.h"
#include "random_text.h"

namespace {

std::string text_of(const live::Text& text) { return {text.view().data, text.view().size}; }

std::string caption(const char* figure, const std::string& settings) {
  return text_of(live::render(figure, settings.c_str()).caption);
}

}  // namespace

TEST_CASE("a float is written with enough digits to read it back") {
  RandomText random;
  static live::Text text;
  for (int i = 0; i < 20000; ++i) {
    const float value = std::ldexp(random.below(1 << 25) - (1 << 24), random.below(60) - 54);
    text.clear();
    text << live::shortest(value);
    REQUIRE(std::stof(text_of(text)) == value);
  }
}

TEST_CASE("a decimal is read as the C library reads it") {
  RandomText random;
  for (int i = 0; i < 20000; ++i) {
    const std::string text =
        fmt::format("{}.{:03}", random.below(2000000) - 1000000, random.below(1000000));
    double value = 0;
    REQUIRE(live::parse_number(text.c_str(), value));
    REQUIRE(value == std::stod(text));
  }
  for (const char* text : {"", "-", ".", "1.2.3", "1e3", "1,5", "nan"}) {
    double value = 0;
    CHECK(!live::parse_number(text, value));
  }
}

TEST_CASE("the ideal value has no rounding, and follows the address mode") {
  CHECK(contains(caption("sampler", "fetch=tex1D\ntexels=0,256\nx=0.501"),
                 "returns 0. The ideal value is 0.256."));
  CHECK(contains(caption("sampler", "texels=0,10/20,40\nx=2\ny=0.75\naddress=wrap\nnormalized=yes"),
                 "ideal value is 11.25."));
  CHECK(contains(caption("sampler", "fetch=tex1D\nresource=linear-memory\ntexels=8"),
                 "returns 0. The ideal value is 8."));
}

TEST_CASE("the small figures say what the documentation and the hardware say") {
  CHECK(contains(caption("pitch", "width=129"), "pitch of 1024"));
  CHECK(contains(caption("copies", "width=7\ncolumn=0"), "agree"));
  CHECK(contains(caption("mipmap", "lod=3"), "reads level 0 with weight 256/256"));
  CHECK(contains(caption("mipmap", "lod=2.25\nclamp=4\nfilter=linear"),
                 "level 3 with weight 64/256"));
  CHECK(contains(caption("cubemap", "x=0.5\ny=-1\nz=0.5"), "layer 3, at column 48 and row 16"));
}

TEST_CASE("any settings give a whole picture or a reason, and stay text") {
  RandomText random;
  const std::vector<std::string> sampler = {"fetch=tex1D\n",
                                            "fetch=tex1Dfetch\n",
                                            "fetch=tex2Dgather\n",
                                            "resource=linear-memory\n",
                                            "format=half\n",
                                            "format=char\n",
                                            "format=int\n",
                                            "read=normalized\n",
                                            "filter=point\n",
                                            "normalized=yes\n",
                                            "address=mirror\n",
                                            "address=border\nborder=-999999\n",
                                            "zoom=yes\n",
                                            "x=-1000000\n",
                                            "x=0.000000000000000001\n",
                                            "y=1000000\n",
                                            "texels=5\n",
                                            "texels=1000000000,-1000000000,0.00000000000000001\n",
                                            "texels=1,2/3\n",
                                            "texels='><b>\n",
                                            "texels=1,2,3,4,5,6,7,8,9\n",
                                            "texels=1/2/3/4/5/6/7/8\n",
                                            "texels=1/2/3/4/5/6/7/8/9\n",
                                            "="};
  const std::pair<const char*, std::vector<std::string>> figures[] = {
      {"sampler", sampler},
      {"copies", {"width=1\n", "width=7\n", "width=0\n", "column=6\n", "copied=0\n"}},
      {"pitch", {"width=96\n", "width=129\n", "width=256\n", "width=1.5\n", "step=pitch\n"}},
      {"mipmap", {"lod=-9\n", "lod=1000000\n", "clamp=99\n", "clamp=-3\n", "filter=linear\n"}},
      {"cubemap", {"x=0\n", "y=0\n", "z=0\n", "z=-1000000\n"}}};
  for (const auto& [name, pieces] : figures) {
    for (size_t i = 0; i < 20 * pieces.size(); ++i) {
      const std::string settings = random.from(pieces, 5);
      CAPTURE(settings);
      const live::Figure& figure = live::render(name, settings.c_str());
      REQUIRE(!contains(text_of(figure.controls), "<b>"));
      if (!figure.error.view().empty()) continue;
      REQUIRE(text_of(figure.picture).ends_with("</svg>"));
      REQUIRE(is_well_nested(text_of(figure.picture) + text_of(figure.details)));
      REQUIRE(text_of(figure.caption).ends_with('.'));
    }
  }
  CHECK(contains(text_of(live::render("sampler", std::string(3000, 'x').c_str()).error), "2,000"));
}
