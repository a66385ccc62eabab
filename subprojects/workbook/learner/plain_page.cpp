#include "plain_page.h"

#include <algorithm>
#include <cstdlib>

#include "terminal.h"
#include "text.h"

namespace workbook {
namespace {

// Without the marks of links, emphasis, escapes and HTML. Code and formulas stay as they are.
std::string unmarked(std::string_view text) {
  std::string plain;
  // Removes and returns what stands between the first character and the next `last`.
  const auto take_until = [&](char last) {
    const size_t end = std::min(text.find(last, 1), text.size());
    const std::string_view inside = text.substr(1, end - 1);
    text.remove_prefix(std::min(end + 1, text.size()));
    return inside;
  };
  while (!text.empty()) {
    if (text.starts_with("$$")) {
      text.remove_prefix(1);
      plain += take_until('$');
      if (text.starts_with('$')) text.remove_prefix(1);
    } else if (text[0] == '`' || text[0] == '$') {
      plain += take_until(text[0]);
    } else if (text[0] == '<' && contains_match(std::string(text.substr(0, 3)), "^</?[a-z!]")) {
      take_until('>');
    } else if (text.starts_with("&#")) {
      plain +=
          static_cast<char>(std::strtol(std::string(take_until(';')).c_str() + 1, nullptr, 10));
    } else if (text.starts_with("![")) {
      text.remove_prefix(1);
      plain.append("[Figure: ").append(take_until(']')) += "]";
      if (text.starts_with('(')) take_until(')');
    } else if (text.starts_with("](")) {
      text.remove_prefix(1);
      take_until(')');
      if (const size_t open = plain.rfind('['); open != std::string::npos) plain.erase(open, 1);
    } else {
      if (text[0] == '\\' && text.size() > 1) {
        text.remove_prefix(1);
        plain += text[0];
      } else if (text[0] != '*') {
        plain += text[0];
      }
      text.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace

std::string plain_page(std::string_view markdown, bool colour) {
  if (markdown.starts_with("\xEF\xBB\xBF")) markdown.remove_prefix(3);
  std::string page, paragraph, fence;
  const auto end_paragraph = [&] {
    const bool item = paragraph.starts_with("- ");
    const std::string text = unmarked(paragraph.substr(item ? 2 : 0));
    paragraph.clear();
    if (text.find_first_not_of(' ') == std::string::npos) return;
    const std::string words = text.substr(text.find_first_not_of(' '));
    page += (item ? "- " + indent(wrap(words, 74), 2).substr(2) : wrap(words)) + "\n";
  };
  const auto leave_a_line = [&] {
    end_paragraph();
    if (!page.empty() && !page.ends_with("\n\n")) page += "\n";
  };
  bool in_hints = false;
  for (std::string line : lines_of(printable(markdown))) {
    if (!fence.empty()) {
      if (line == fence) fence.clear();
      page += fence.empty() ? "" : indent(line, 4) + "\n";
      continue;
    }
    if (line.starts_with('>')) line.erase(0, 2);
    if (line == "<!-- begin hints -->") {
      in_hints = true;
      paragraph = "./workbook hint gives the hints, one at a time.";
    } else if (line.find("](fixes/") != std::string::npos) {
      paragraph = line + " ./workbook read CHAPTER --fix shows that page.";
    } else if (in_hints || line.starts_with("<!--")) {
      in_hints &= line != "<!-- end -->";
    } else if (line.starts_with("```")) {
      leave_a_line();
      fence = line.substr(0, line.find_first_not_of('`'));
    } else if (line.starts_with('#')) {
      leave_a_line();
      page += styled(Style::bold, unmarked(replace_matches(line, "^#+ *", "")), colour) + "\n";
    } else if (line.starts_with('|')) {
      page += unmarked(line) + "\n";
    } else if (line.empty()) {
      leave_a_line();
    } else if (!line.starts_with("<div") && !line.starts_with("<a ")) {
      if (line.starts_with("- ")) end_paragraph();
      if (line.starts_with("<figure")) paragraph = "Figure:";
      paragraph += (paragraph.empty() ? "" : " ") + replace_matches(line, "^ +", "");
    }
  }
  end_paragraph();
  return page;
}

}  // namespace workbook
