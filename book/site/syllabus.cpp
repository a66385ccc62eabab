// syllabus "Monday: 1 2 5" "Friday: 6 7": sessions, with objectives and times from the facts.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "errors.h"
#include "markdown.h"
#include "parts.h"
#include "text.h"

namespace workbook::book {

namespace {

const std::string heading = "| Chapter | Objective | Minutes |\n|---|---|--:|\n";

// Adds the session's rows, and returns its minutes.
int add_session(std::string& rows, const std::string& name,
                const std::vector<const Chapter*>& own) {
  int minutes = 0;
  for (const Chapter* chapter : own) minutes += chapter->minutes;
  if (minutes > 0) rows += fmt::format("| **{}** | | **{}** |\n", escaped(name), minutes);
  for (const Chapter* chapter : own) {
    rows += fmt::format("| {} | {} | {} |\n", link_to(*chapter),
                        cell(with_code(chapter->objective)), chapter->minutes);
  }
  return minutes;
}

}  // namespace

std::string syllabus(Page&, const Arguments& sessions) {
  std::string rows;
  int total_minutes = 0;
  for (const std::string& session : sessions) {
    if (!contains_match(session, "^[^:]+:( [0-9]{1,2})+$")) {
      throw Error("A session is a name and its chapters' numbers, such as \"Monday: 1 2 5\".");
    }
    const size_t colon = session.find(':');
    std::istringstream numbers(session.substr(colon + 1));
    std::vector<const Chapter*> own;
    for (int number = 0; numbers >> number;) {
      const auto chapter = std::ranges::find(chapters(), number, &Chapter::number);
      if (chapter != chapters().end()) own.push_back(&*chapter);
    }
    total_minutes += add_session(rows, session.substr(0, colon), own);
  }
  if (rows.empty()) return "This edition has none of the chapters for it.\n";
  if (sessions.size() > 1) rows += fmt::format("| **In all** | | **{}** |\n", total_minutes);
  return heading + rows;
}

std::string route(Page&, const Arguments& arguments) {
  std::string rows;
  add_session(rows, "In all", routes()[arguments[0]]);
  return rows.empty() ? "This edition has none of its chapters.\n" : heading + rows;
}

}  // namespace workbook::book
