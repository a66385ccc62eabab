#include "plot.h"

#include <fmt/format.h>

#include <algorithm>

#include "tables.h"
#include "text.h"

namespace bench {
namespace {

constexpr double bar_left = 256, longest_bar = 280, row_height = 24, top = 64;

std::string escaped(const std::string& text) {
  using workbook::replace_matches;
  return replace_matches(replace_matches(text, "&", "&amp;"), "<", "&lt;");
}

const char* colour_of(const Json& row) {
  return row["kind"] == "step" ? "#1f6fb2" : row["kind"] == "peer" ? "#c2570c" : "#59636e";
}

std::string bar(double x, double y, double width, const char* colour, bool pale) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{:.1f}" height="15" fill="{}" opacity="{}"/>)"
                     "\n",
                     x, y, width, colour, pale ? 0.3 : 1.0);
}

std::string label(double x, double y, const std::string& text, const char* attributes = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{}\"{}>{}</text>\n", x, y + 12, attributes,
                     escaped(text));
}

}  // namespace

std::string plot(const Json& a_case) {
  std::vector<Json> rows;
  double slowest = 0;
  for (const Json& row : a_case["rows"]) {
    if (!row.contains("call_ms")) continue;
    rows.push_back(row);
    slowest = std::max(slowest, row["kernel_ms"].get<double>());
  }
  // One very slow call must not flatten every other bar, so bars are cut off at the edge.
  double edge = slowest;
  for (const Json& row : rows) {
    if (row["kind"] == "step") edge = std::max(edge, row["call_ms"].get<double>());
  }

  const double height = top + rows.size() * row_height + 10;
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {0}" font-family="sans-serif" font-size="13" fill="#1f2933">)"
      "\n"
      R"(<rect width="640" height="{0}" rx="8" fill="#fff"/>)"
      "\n",
      height);
  svg +=
      label(16, 12, a_case["name"].get<std::string>() + ": milliseconds", R"( font-weight="bold")");
  svg += bar(bar_left, 36, 15, "#59636e", false) + label(bar_left + 20, 36, "kernels");
  svg += bar(bar_left + 90, 36, 15, "#59636e", true) + label(bar_left + 110, 36, "whole call");
  double y = top;
  for (const Json& row : rows) {
    const double kernel = row["kernel_ms"], call = row["call_ms"];
    const auto width = [&](double ms) { return std::min(ms / edge, 1.0) * longest_bar; };
    const std::string times = figure(kernel) + (call > 1.03 * kernel ? " / " + figure(call) : "");
    svg += label(bar_left - 8, y, row["name"], R"( text-anchor="end")");
    svg += bar(bar_left, y, width(call), colour_of(row), true);
    svg += bar(bar_left, y, width(kernel), colour_of(row), false);
    svg += label(bar_left + width(std::max(kernel, call)) + 6, y,
                 times + (call > 1.03 * edge ? " →" : ""));
    y += row_height;
  }
  return svg + "</svg>\n";
}

}  // namespace bench
