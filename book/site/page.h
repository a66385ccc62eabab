// Turns a page as its author wrote it into Markdown that mdBook can take.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chapter.h"

namespace workbook::book {

// From a path within mdBook's source folder to its content.
using Files = std::map<std::string, std::string>;

struct Page {
  std::string name{};                // "05-halo.md"
  const Chapter* chapter = nullptr;  // if it is a chapter's
  std::vector<std::string> folds{};  // those that are open, outermost first
  Files attachments{};               // pictures that its directives refer to
  std::vector<std::string> problems{};
  std::vector<std::string> absent_chapters{};  // it links to them, and this edition lacks them
};

using Arguments = std::vector<std::string>;

// {{#name word "two words" key=value}}, on a line of its own.
struct Call {
  std::string name;
  Arguments arguments;
};

// Nothing for a line that is no directive. In quotes, \" is a quote and other backslashes stay.
std::optional<Call> parse_call(std::string_view line);

struct Directive {
  size_t least_arguments, most_arguments;
  // Returns Markdown, or throws an Error that says what is missing.
  std::function<std::string(Page&, const Arguments&)> expand;
  const char* fold = nullptr;  // the summary of a fold that lasts until {{/name}}
};
using Directives = std::map<std::string, Directive>;

// Whatever is wrong goes into page.problems, and shows on the page in its place.
std::string expand(Page& page, std::string_view text, const Directives& directives);

}  // namespace workbook::book
