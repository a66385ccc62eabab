#include "reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "text.h"

namespace workbook::course {
namespace {

std::string summary(const Sheet& sheet, uint32_t seed) {
  std::string text = fmt::format("{} of {} solved.\n", sheet.solved, sheet.cells.size());
  if (sheet.points.empty()) {
    text += "Not every chapter has a mark, so there is no total yet.\n";
  } else if (sheet.points != sheet.solved || sheet.most_points() != sheet.cells.size()) {
    text += fmt::format("{} of {} points.\n", sheet.points, to_cell(sheet.most_points()));
  }
  // Without their names, since a student gets to read this.
  if (sheet.twins > 0) {
    text += fmt::format("The files are identical to those of {} other submission{}.\n", sheet.twins,
                        sheet.twins == 1 ? "" : "s");
  }
  return as_text(text) +
         fmt::format("To check a chapter on the same inputs: ./workbook check CHAPTER --seed {}\n",
                     seed);
}

std::string text_for(const Cell& cell, const std::string& kept, uint32_t seed) {
  std::string text = cell.mark ? kept : cell.id + ": not graded\n";
  const auto add = [&](const std::string& line) {
    text.insert(text.find('\n') + 1, "  " + line + "\n");
  };
  if (cell.mark && !cell.mark->key.empty() && cell.mark->seed != seed) {
    add(fmt::format("This verdict is for --seed {}.", cell.mark->seed));
  }
  if (cell.points && (cell.most_points != 1 || (*cell.points != 0 && *cell.points != 1))) {
    add(fmt::format("{} of {} points.", to_cell(cell.points), to_cell(cell.most_points)));
  }
  if (cell.by_hand) add(fmt::format("Your instructor has set the mark to \"{}\".", *cell.by_hand));
  return as_text(text);
}

}  // namespace

std::string markup(std::string_view bytes) {
  std::string text;
  // XML has no way to write U+FFFE and U+FFFF.
  for (const char c : replace_matches(as_text(bytes), "\xEF\xBF\xBE|\xEF\xBF\xBF", "?")) {
    if (c == '&' || c == '<' || c == '>' || c == '"') {
      text += fmt::format("&#{};", static_cast<int>(c));
    } else {
      text += c;
    }
  }
  return text;
}

std::string junit_xml(const Sheet& sheet, const std::vector<std::string>& texts, uint32_t seed) {
  const std::string name = markup(sheet.student.name);
  std::map<std::string, int> counts;
  std::string cases;
  for (size_t i = 0; i < sheet.cells.size(); ++i) {
    const Cell& cell = sheet.cells[i];
    const char* element = !cell.points ? "error" : cell.is_solved() ? "system-out" : "failure";
    ++counts[element];
    cases += fmt::format("<testcase classname=\"{0}\" name=\"{1}\"><{2}>{3}</{2}></testcase>\n",
                         name, markup(cell.id), element, markup(texts[i]));
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="{}" tests="{}" failures="{}" errors="{}">
<properties><property name="seed" value="{}"/></properties>
{}</testsuite>
</testsuites>
)",
                     name, sheet.cells.size(), counts["failure"], counts["error"], seed, cases);
}

// https://gradescope-autograders.readthedocs.io/en/latest/specs/
std::string gradescope_json(const Sheet& sheet, const std::vector<std::string>& texts,
                            uint32_t seed) {
  using Json = nlohmann::json;
  const auto number = [](double points) { return Json::parse(to_cell(points)); };
  Json tests = Json::array();
  double sum = 0;
  for (size_t i = 0; i < sheet.cells.size(); ++i) {
    const Cell& cell = sheet.cells[i];
    Json test = {{"name", cell.id},
                 {"number", std::to_string(std::stoi(cell.id))},
                 {"status", cell.is_solved() ? "passed" : "failed"},
                 {"output", as_text(texts[i])},
                 {"extra_data", {{"status", cell.status()}}}};
    // A test may go without a score, since the whole has one.
    if (cell.points)
      test.update({{"score", number(*cell.points)}, {"max_score", number(cell.most_points)}});
    if (!cell.points) test["name"] = cell.id + " (no mark yet)";
    sum += cell.points.value_or(0);
    tests.push_back(test);
  }
  const Json results = {{"score", number(number_in(sheet.points).value_or(sum))},
                        {"output", summary(sheet, seed)},
                        {"output_format", "text"},
                        {"test_output_format", "text"},
                        {"extra_data", {{"seed", seed}}},
                        {"tests", tests}};
  return results.dump(2) + "\n";
}

void write_feedback(const Sheet& sheet, const Ledger& ledger) {
  const fs::path folder = ledger.folder() / "feedback" / sheet.student.key();
  std::string whole = sheet.student.name + ": " + summary(sheet, ledger.seed());
  std::vector<std::string> texts;
  for (const Cell& cell : sheet.cells) {
    const Feedback kept = ledger.feedback(sheet.student, cell.id);
    whole += "\n" + texts.emplace_back(text_for(cell, kept.text, ledger.seed()));
    const fs::path picture = folder / (cell.id + ".png");
    kept.picture.empty() ? fs::remove(picture) : write_if_changed(picture, kept.picture);
  }
  // Remembered apart, so that what an instructor adds to the feedback stays until there is news.
  const fs::path memory = ledger.hidden(sheet.student, "feedback.sum");
  const std::string sum = fingerprint(whole);
  if (fs::exists(memory) && fs::exists(folder / "feedback.txt") && read_file(memory) == sum) return;
  write_file(folder / "feedback.txt", whole);
  write_file(folder / "junit.xml", junit_xml(sheet, texts, ledger.seed()));
  write_file(folder / "results.json", gradescope_json(sheet, texts, ledger.seed()));
  write_file(memory, sum);
}

}  // namespace workbook::course
