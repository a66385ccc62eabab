// Format 1 had a table of the last call's submissions alone. Their feedback, and that of all
// earlier calls, is in feedback/NAME/results.json. .marks/NAME/ also has the chapters of earlier
// calls.
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "csv.h"
#include "ledger.h"
#include "text.h"

namespace workbook::course {
namespace {

struct OldMark {
  bool solved = false;
  Feedback feedback{};
};
using OldMarks = std::map<std::string, OldMark>;

// A line of key, mark and two sizes, then the feedback and the picture.
void read_kept_mark(const fs::path& path, OldMarks& marks) {
  const std::string content = read_file(path);
  const std::string body = content.substr(content.find('\n') + 1);
  std::string key;
  bool solved = false;
  size_t text_bytes = 0, picture_bytes = 0;
  std::istringstream(content) >> key >> solved >> text_bytes >> picture_bytes;
  if (text_bytes == 0 || body.size() != text_bytes + picture_bytes) return;
  marks[path.stem()] = {solved, {body.substr(0, text_bytes), body.substr(text_bytes)}};
}

// Returns how many the table called solved.
std::string read_results(const fs::path& path, OldMarks& marks) {
  const auto results = nlohmann::json::parse(read_file(path), nullptr, false);
  if (results.is_discarded()) return "";
  for (const auto& test : results.at("tests")) {
    const std::string text = test.at("output");
    if (text.find(": not marked, because") != std::string::npos) continue;
    OldMark& mark = marks[test.at("name")];
    mark.solved = test.at("score") == 1;
    mark.feedback.text = text;
  }
  return results.at("score").dump();
}

// It kept no codes, but its wording will not change any more.
Mark as_mark(const OldMark& old, uint32_t seed) {
  const auto says = [&](const char* words) { return contains_match(old.feedback.text, words); };
  Mark mark{.status = old.solved ? Status::solved : Status::wrong, .seed = seed};
  if (old.solved) return mark;
  if (says("The program does not build")) mark.status = Status::did_not_build;
  if (says("was not handed in|Nothing in this submission")) mark.status = Status::absent;
  if (says("Nothing in this submission|is UTF-16|No space left")) {
    mark.note = "an older release gave a 0 without judging the work. Grade it again.";
  }
  return mark;
}

// Its names were those of the folders and files, whole.
Student student_called(const std::string& name) {
  const auto named = parse_service_name(fs::path(name).filename());
  return named ? named->student : Student{as_text(without_archive_suffix(name))};
}

}  // namespace

void read_format_1(const Ledger& ledger, uint32_t seed) {
  if (fs::exists(ledger.hidden("grades.csv"))) return;  // An interrupted call got this far.
  std::map<std::string, OldMarks> old;
  std::map<std::string, std::string> totals;
  for (const char* part : {".marks", "feedback"}) {
    const fs::path folder = ledger.folder() / part;
    if (!fs::is_directory(folder)) continue;
    for (const auto& file : fs::recursive_directory_iterator(folder)) {
      const std::string name = file.path().parent_path().lexically_relative(folder);
      if (file.path().extension() == ".mark") read_kept_mark(file, old[name]);
      if (file.path().filename() == "results.json") totals[name] = read_results(file, old[name]);
    }
  }
  std::set<std::string> ids;
  for (const auto& [name, marks] : old) {
    for (const auto& [id, mark] : marks) ids.insert(id);
  }
  // The table as it would be with no edits, so that those can be told from it.
  Table table = {{"name", "solved"}};
  table[0].insert(table[0].end(), ids.begin(), ids.end());
  for (const auto& [name, marks] : old) {
    const Student student = student_called(name);
    ledger.keep({.student = student});
    table.push_back({as_text(name), totals[name]});
    for (const std::string& id : ids) {
      const auto mark = marks.find(id);
      table.back().emplace_back(mark == marks.end() ? "" : mark->second.solved ? "1" : "0");
      const auto other = ledger.mark(student, id);
      if (mark == marks.end() || (other && other->status == Status::solved)) continue;
      ledger.keep(student, id, as_mark(mark->second, seed), mark->second.feedback);
    }
  }
  write_file(ledger.hidden("grades.csv"), to_csv(table));
  // Feedback is written afresh, in part under other names.
  if (fs::exists(ledger.folder() / "feedback")) {
    fs::create_directories(ledger.folder() / "earlier");
    fs::rename(ledger.folder() / "feedback", ledger.folder() / "earlier/feedback");
  }
}

}  // namespace workbook::course
