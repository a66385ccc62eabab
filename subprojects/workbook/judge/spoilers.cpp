#include "spoilers.h"

#include <algorithm>

#include "text.h"

namespace workbook {
namespace {

// Whether it is one of the starter's own findings, on a line that the learner has left alone.
bool is_planted(const Chapter& chapter, const Failure& finding) {
  const auto has_rule = [&](const std::string& rule) { return matches(finding, "rule=" + rule); };
  if (std::ranges::none_of(chapter.symptom.findings, has_rule)) return false;
  const auto at = finding.fields.find("at");
  if (at == finding.fields.end()) return true;
  const size_t colon = at->second.rfind(':');
  const fs::path name = fs::path(at->second.substr(0, colon)).filename();
  if (!fs::exists(chapter.starter() / name) || !fs::exists(chapter.folder() / name)) return false;
  const auto squeezed = [&](const fs::path& folder) {
    return lines_of(replace_matches(read_file(folder / name), "[ \t\r]+", ""));
  };
  const auto own = squeezed(chapter.folder());
  const size_t line = std::strtoul(at->second.c_str() + colon + 1, nullptr, 10) - 1;
  return line < own.size() && std::ranges::count(squeezed(chapter.starter()), own[line]) > 0;
}

}  // namespace

Verdict without_spoilers(const Chapter& chapter, Verdict verdict) {
  if (!verdict.solved())
    std::erase_if(verdict.findings, [&](const Failure& each) { return is_planted(chapter, each); });
  return verdict;
}

}  // namespace workbook
