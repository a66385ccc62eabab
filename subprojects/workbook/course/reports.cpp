#include "reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "text.h"

namespace workbook::course {
namespace {

using Json = nlohmann::json;

// A program can print, and a folder be named with, bytes that are not UTF-8.
std::string as_text(std::string_view bytes) {
  return Json::parse(Json(printable(bytes)).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string csv_cell(const std::string& name) {
  std::string text = as_text(name);
  // A spreadsheet takes what starts with one of these for a formula.
  const size_t first = text.find_first_not_of(" \t\n");
  if (first != std::string::npos && text.find_first_of("=+-@") == first) text.insert(0, "'");
  if (text.find_first_of(",;\"\t\n") == std::string::npos) return text;
  return '"' + replace_matches(text, "\"", "\"\"") + '"';
}

std::string xml(std::string_view bytes) {
  std::string text;
  // XML has no way to write U+FFFE and U+FFFF.
  for (const char c : replace_matches(as_text(bytes), "\xEF\xBF\xBE|\xEF\xBF\xBF", "?")) {
    const bool markup = c == '&' || c == '<' || c == '>' || c == '"';
    text += markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return text;
}

bool is_solved(const std::optional<Mark>& mark) { return mark && mark->solved; }

std::string feedback(const Sheet& sheet, size_t i) {
  const std::optional<Mark>& mark = sheet.marks[i];
  return mark ? as_text(mark->feedback)
              : sheet.chapters[i]->id + ": not marked, because the grading itself failed\n";
}

std::string summary(const Sheet& sheet) {
  return fmt::format(
      "{} of {} solved.\nTo check a chapter on the same inputs: ./workbook check CHAPTER --seed "
      "{}\n",
      sheet.solved(), sheet.chapters.size(), sheet.seed);
}

}  // namespace

size_t Sheet::solved() const { return std::ranges::count_if(marks, is_solved); }

std::string picture_name(const Chapter& chapter) { return chapter.id + ".png"; }

std::string csv_header(const std::vector<const Chapter*>& chapters) {
  // Without the byte-order mark, Excel garbles accents.
  std::string line = "\xEF\xBB\xBFname";
  for (const Chapter* chapter : chapters) line += "," + chapter->id;
  return line + ",solved\n";
}

std::string csv_row(const Sheet& sheet) {
  std::string line = csv_cell(sheet.name);
  for (const auto& mark : sheet.marks) line += !mark ? "," : mark->solved ? ",1" : ",0";
  return fmt::format("{},{}\n", line, sheet.solved());
}

std::string junit_xml(const Sheet& sheet) {
  const size_t errors = std::ranges::count_if(sheet.marks, [](const auto& mark) { return !mark; });
  std::string text = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="{}" tests="{}" failures="{}" errors="{}">
<properties><property name="seed" value="{}"/></properties>
)",
                                 xml(sheet.name), sheet.marks.size(),
                                 sheet.marks.size() - sheet.solved() - errors, errors, sheet.seed);
  for (size_t i = 0; i < sheet.marks.size(); ++i) {
    const char* element = !sheet.marks[i]             ? "error"
                          : is_solved(sheet.marks[i]) ? "system-out"
                                                      : "failure";
    text += fmt::format("<testcase classname=\"{0}\" name=\"{1}\"><{2}>{3}</{2}></testcase>\n",
                        xml(sheet.name), sheet.chapters[i]->id, element, xml(feedback(sheet, i)));
  }
  return text + "</testsuite>\n</testsuites>\n";
}

// https://gradescope-autograders.readthedocs.io/en/latest/specs/
std::string gradescope_json(const Sheet& sheet) {
  Json tests = Json::array();
  for (size_t i = 0; i < sheet.marks.size(); ++i) {
    const Chapter& chapter = *sheet.chapters[i];
    const bool solved = is_solved(sheet.marks[i]);
    tests.push_back({{"name", chapter.id},
                     {"number", std::to_string(chapter.number())},
                     {"score", solved ? 1 : 0},
                     {"max_score", 1},
                     {"status", solved ? "passed" : "failed"},
                     {"output", feedback(sheet, i)}});
  }
  const Json results = {{"score", sheet.solved()},
                        {"output", summary(sheet)},
                        {"output_format", "text"},
                        {"test_output_format", "text"},
                        {"extra_data", {{"seed", sheet.seed}}},
                        {"tests", tests}};
  return results.dump(2) + "\n";
}

void write_feedback(const Sheet& sheet, const fs::path& folder) {
  for (const Chapter& chapter : chapters()) fs::remove(folder / picture_name(chapter));
  std::string text = as_text(sheet.name) + ": " + summary(sheet);
  for (size_t i = 0; i < sheet.marks.size(); ++i) {
    text += "\n" + feedback(sheet, i);
    if (const auto& mark = sheet.marks[i]; mark && !mark->picture.empty()) {
      write_file(folder / picture_name(*sheet.chapters[i]), mark->picture);
    }
  }
  write_file(folder / "feedback.txt", text);
  write_file(folder / "junit.xml", junit_xml(sheet));
  write_file(folder / "results.json", gradescope_json(sheet));
}

}  // namespace workbook::course
