// A page is plain Markdown. What stands between these two lines is made from the project's files:
//
//   <!-- begin NAME word "two words" -->
//   <!-- end -->
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chapter.h"

namespace workbook::book {

// From a path within the checkout to its content.
using Files = std::map<fs::path, std::string>;

struct Page {
  fs::path file{};                   // within the checkout
  const Chapter* chapter = nullptr;  // if it is a chapter's page, or its fix's
  Files pictures{};                  // that its parts refer to
  std::vector<std::string> problems{};
};

using Arguments = std::vector<std::string>;

// The part's name and its arguments, or nothing if the line begins no part. In quotes, \" is a
// quote and other backslashes stay.
std::optional<Arguments> parse_marker(std::string_view line);

struct Part {
  size_t least_arguments, most_arguments;
  // Returns Markdown, or throws an Error that says what is missing.
  std::function<std::string(Page&, const Arguments&)> make;
};
using Parts = std::map<std::string, Part>;

// Whatever is wrong goes into page.problems, and the result is then not to be used.
std::string refreshed(Page& page, std::string_view text, const Parts& parts);

}  // namespace workbook::book
