#include "class_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "reports.h"
#include "text.h"

namespace workbook::course {
namespace {

constexpr const char* page_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>The class</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1b1b; background: #fff; margin: 1.5rem; }
p, li, dl { max-width: 60rem; overflow-wrap: anywhere; }
h3 { margin-bottom: 0; }
h3 + p { margin-top: 0; }
a { color: #0b4f9e; }
small { color: #555; font-size: 0.9em; font-weight: normal; }
.grid { overflow: auto; max-height: 85vh; width: fit-content; max-width: 100%; }
table { border-collapse: collapse; }
th, td { padding: 0.15rem 0.45rem; border: 1px solid #ddd; text-align: center; white-space: nowrap; }
thead th { position: sticky; top: 0; background: #fff; }
tbody th { font-weight: normal; max-width: 18rem; overflow: hidden; text-overflow: ellipsis; }
tbody th, td:last-child { text-align: left; }
.key span { padding: 0.1rem 0.5rem; white-space: nowrap; }
dt { font-weight: 600; margin-top: 0.5rem; }
.solved { background: #cfeccf; }
.wrong { background: #f8cfcb; }
.absent { background: #f0f0f0; }
.did-not-build { background: #fbdcae; }
.cannot-check { background: #d5d0fa; }
</style>
)";

// A sign as well as a colour, for those who cannot tell the colours apart.
constexpr std::array signs = {"✓", "✗", "–", "!", "?"};

std::string style_of(const std::string& status) { return replace_matches(status, " ", "-"); }

std::string link_to(const Sheet& sheet) {
  std::string address;
  for (const unsigned char c : sheet.student.key()) {
    address += std::isalnum(c) || c == '/' ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  // <bdi> keeps a name that runs from right to left from reordering what follows it.
  return fmt::format(R"(<a href="feedback/{}/feedback.txt"><bdi>{}</bdi></a>)", address,
                     markup(sheet.student.name));
}

bool is_stuck(const Cell& cell) {
  return !cell.is_solved() && cell.mark &&
         (cell.mark->status == Status::wrong || cell.mark->status == Status::did_not_build);
}

std::string needs_a_look(const Gradebook& gradebook) {
  std::string items;
  for (const Sheet& sheet : gradebook.sheets()) {
    for (const std::string& note : sheet.notes) {
      items += fmt::format("<li>{}: {}</li>\n", link_to(sheet), markup(note));
    }
  }
  for (const std::string& note : gradebook.notes()) items += "<li>" + markup(note) + "</li>\n";
  return items.empty() ? "" : "<h2>Needs a look</h2>\n<ul>\n" + items + "</ul>\n";
}

std::string row_for(const Sheet& sheet) {
  std::string row = fmt::format(R"(<tr><th scope="row">{} <small>{}</small></th>)", link_to(sheet),
                                markup(sheet.student.id));
  for (const Cell& cell : sheet.cells) {
    const std::string sign = cell.by_hand ? "<b>" + markup(*cell.by_hand) + "*</b>"
                             : cell.mark  ? signs.at(static_cast<size_t>(cell.mark->status))
                                          : "";
    row += fmt::format(R"(<td class="{}" title="{}: {}. {}">{}</td>)", style_of(cell.status()),
                       markup(cell.id), cell.status(), cell.mark ? markup(cell.mark->reason) : "",
                       sign);
  }
  const auto stuck = std::ranges::find_if(sheet.cells, is_stuck);
  return row + fmt::format("<td>{}</td><td>{}</td><td>{}</td></tr>\n", markup(sheet.solved),
                           markup(sheet.points),
                           stuck == sheet.cells.end() ? "" : markup(stuck->id));
}

std::string who_is_where(const Gradebook& gradebook) {
  std::string html = "<h2>Who is where</h2>\n<p class=\"key\">";
  for (size_t i = 0; i < signs.size(); ++i) {
    html += fmt::format("<span class=\"{}\">{} {}</span> ", style_of(status_names.at(i)),
                        signs.at(i), status_names.at(i));
  }
  html +=
      "<span>* set by hand</span></p>\n<div class=\"grid\" "
      "tabindex=\"0\"><table>\n<thead><tr><th>Student</th>";
  for (const std::string& id : gradebook.chapter_ids()) {
    html +=
        fmt::format(R"(<th><a href="#c{0}" title="{0}">{1}</a></th>)", markup(id), std::stoi(id));
  }
  html += "<th>Solved</th><th>Points</th><th>First stuck at</th></tr></thead>\n<tbody>\n";
  for (const Sheet& sheet : gradebook.sheets()) html += row_for(sheet);
  return html + "</tbody></table></div>\n";
}

std::string chapter_section(const Gradebook& gradebook, size_t column) {
  struct Group {
    std::string example;
    std::vector<std::string> students;
  };
  std::map<std::string, Group> by_mistake;
  std::map<std::string, std::vector<std::string>> by_work;
  std::map<Status, int> counts;
  std::vector<std::string> added;
  for (const Sheet& sheet : gradebook.sheets()) {
    const Cell& cell = sheet.cells[column];
    if (!cell.mark) continue;
    const Mark& mark = *cell.mark;
    ++counts[mark.status];
    if (!mark.added.empty())
      added.push_back(link_to(sheet) + " (" + markup(join(mark.added, ", ")) + ")");
    if (!is_stuck(cell)) continue;
    // Right answers to a small task are often alike. Wrong ones seldom are.
    if (!mark.work.empty()) by_work[mark.work].push_back(link_to(sheet));
    by_mistake.try_emplace(mark.mistake, Group{mark.reason, {}})
        .first->second.students.push_back(link_to(sheet));
  }
  std::vector<std::string> tally;
  tally.reserve(counts.size());
  for (const auto& [status, count] : counts)
    tally.push_back(fmt::format("{} {}", count, to_string(status)));
  std::string html = fmt::format("<h3 id=\"c{0}\">{0}</h3>\n<p>{1}</p>\n<dl>\n",
                                 markup(gradebook.chapter_ids()[column]), join(tally, ", "));

  std::vector<std::pair<std::string, Group>> commonest(by_mistake.begin(), by_mistake.end());
  std::ranges::stable_sort(commonest, std::greater(),
                           [](auto& one) { return one.second.students.size(); });
  const auto entry = [&](const std::string& term, const std::string& text) {
    html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", term, text);
  };
  for (const auto& [mistake, group] : commonest) {
    entry(
        fmt::format("{} × {}", group.students.size(),
                    mistake.empty() ? "not recorded" : markup(mistake)),
        fmt::format("<small>{}</small><br>{}", markup(group.example), join(group.students, ", ")));
  }
  for (const auto& [work, students] : by_work) {
    if (students.size() > 1) entry("Identical wrong answers", join(students, ", "));
  }
  if (!added.empty()) entry("Added files", join(added, ", "));
  return html + "</dl>\n";
}

}  // namespace

std::string class_page(const Gradebook& gradebook) {
  std::string html = page_head + fmt::format(
                                     "<h1>The class</h1>\n<p>Submissions: {}. Chapters: {}. "
                                     "A name leads to that student's feedback.</p>\n",
                                     gradebook.sheets().size(), gradebook.chapter_ids().size());
  html += needs_a_look(gradebook) + who_is_where(gradebook) + "<h2>The commonest mistakes</h2>\n";
  for (size_t i = 0; i < gradebook.chapter_ids().size(); ++i) html += chapter_section(gradebook, i);
  return html + "</html>\n";
}

}  // namespace workbook::course
