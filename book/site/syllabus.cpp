// syllabus "Monday: 1 2 5" "Friday: 6 7": sessions, with objectives and times from the facts.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "errors.h"
#include "markdown.h"
#include "parts.h"
#include "text.h"

namespace workbook::book {

std::string syllabus(Page&, const Arguments& sessions) {
  std::string rows;
  int total_minutes = 0;
  for (const std::string& session : sessions) {
    if (!contains_match(session, "^[^:]+:( [0-9]{1,2})+$")) {
      throw Error("A session is a name and its chapters' numbers, such as \"Monday: 1 2 5\".");
    }
    const size_t colon = session.find(':');
    std::istringstream numbers(session.substr(colon + 1));
    std::string own_rows;
    int minutes = 0;
    for (int number = 0; numbers >> number;) {
      const auto chapter = std::ranges::find(chapters(), number, &Chapter::number);
      if (chapter == chapters().end()) continue;
      own_rows += fmt::format("| {} | {} | {} |\n", link_to(*chapter),
                              cell(with_code(chapter->objective)), chapter->minutes);
      minutes += chapter->minutes;
    }
    if (minutes == 0) continue;
    rows += fmt::format("| **{}** | | **{}** |\n{}", escaped(session.substr(0, colon)), minutes,
                        own_rows);
    total_minutes += minutes;
  }
  if (rows.empty()) return "This edition has none of the chapters for it.\n";
  if (sessions.size() > 1) rows += fmt::format("| **In all** | | **{}** |\n", total_minutes);
  return "| Chapter | Objective | Minutes |\n|---|---|--:|\n" + rows;
}

std::string route(Page& page, const Arguments& arguments) {
  auto all = routes();
  std::string session = "In all:";
  for (const Chapter* stop : all[arguments[0]]) session += fmt::format(" {}", stop->number());
  return all[arguments[0]].empty() ? "This edition has none of its chapters.\n"
                                   : syllabus(page, {session});
}

}  // namespace workbook::book
