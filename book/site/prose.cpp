#include "prose.h"

#include <algorithm>
#include <cctype>

#include "errors.h"
#include "tex.h"
#include "text.h"

namespace workbook::book {
namespace {

constexpr size_t none = std::string_view::npos;

// Several searches below start again at each mark, which would be slow in an endless paragraph.
constexpr size_t most_paragraph_bytes = 64 << 10;

size_t backticks_at(std::string_view text, size_t at) {
  return std::min(text.find_first_not_of('`', at), text.size()) - at;
}

// The length of the code span that starts the text, or of its backticks if nothing closes them.
size_t code_span(std::string_view text) {
  const size_t count = backticks_at(text, 0);
  for (size_t at = count; (at = text.find('`', at)) != none; at += backticks_at(text, at)) {
    if (backticks_at(text, at) == count) return at + count;
  }
  return count;
}

// Where the formula that starts the text closes. As in Pandoc, "$5 and $6" is no formula.
size_t closing_dollar(std::string_view text) {
  const size_t end = text.find_first_of("$`", 1);
  if (end == none || text[end] != '$' || text[1] == ' ' || text[end - 1] == ' ') return none;
  return end + 1 < text.size() && std::isdigit(static_cast<unsigned char>(text[end + 1])) ? none
                                                                                          : end;
}

// By number, so that a misspelt link to a chapter that is there stays a broken link.
bool is_absent_chapter(const std::string& target) {
  return contains_match(target, R"(^[0-9]{2}-[a-z0-9-]+\.md(#.*)?$)") &&
         std::ranges::none_of(chapters(), [&](const Chapter& chapter) {
           return chapter.id.starts_with(target.substr(0, 3));
         });
}

}  // namespace

std::string render_prose(Page& page, std::string_view text) {
  if (text.size() > most_paragraph_bytes) throw Error("A paragraph is longer than 64 KiB.");
  std::string result;
  std::vector<size_t> brackets;  // where those that are open stand in the result
  const auto copy = [&](size_t count) {
    result += text.substr(0, count);
    text.remove_prefix(std::min(count, text.size()));
  };
  while (!text.empty()) {
    if (text[0] == '\\') {
      copy(2);
    } else if (text[0] == '`') {
      copy(code_span(text));
    } else if (text.starts_with("![") && text.find("](") != none) {
      copy(text.find("](") + 2);
    } else if (text.starts_with("$$")) {
      const size_t end = text.find("$$", 2);
      if (end == none) throw Error("A formula that starts with $$ is not closed.");
      // In a span, because Markdown would take a <math> at the start of a line for a block.
      result += "<span class=\"formula\">" + to_mathml(text.substr(2, end - 2), true) + "</span>";
      text.remove_prefix(end + 2);
    } else if (const size_t end = text[0] == '$' ? closing_dollar(text) : none; end != none) {
      result += to_mathml(text.substr(1, end - 1), false);
      text.remove_prefix(end + 1);
    } else if (text[0] == ']' && !brackets.empty()) {
      const size_t close = text.starts_with("](") ? text.find(')') : none;
      const std::string target(close == none ? "" : text.substr(2, close - 2));
      if (is_absent_chapter(target)) {
        page.absent_chapters.push_back(target);
        result.erase(brackets.back(), 1);
        text.remove_prefix(close + 1);
      } else {
        copy(1);
      }
      brackets.pop_back();
    } else {
      if (text[0] == '[') brackets.push_back(result.size());
      copy(1);
    }
  }
  return result;
}

}  // namespace workbook::book
