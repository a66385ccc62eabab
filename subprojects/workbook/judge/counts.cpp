#include "counts.h"

#include <fmt/format.h>

#include "program.h"
#include "text.h"

namespace workbook {

bool has_speed(const Chapter& chapter, const Verdict& verdict) {
  const bool right = verdict.solved() || matches(verdict.failure, "values=right");
  return chapter.timed && right && (verdict.backend == Backend::gpu || !verdict.counts.empty());
}

std::string counts_table(const Chapter& chapter, const Counts& counts, const Judging& judging) {
  Counts ours;
  if (fs::exists(chapter.solution())) {
    const Program solution(chapter, read_sources(chapter.solution()), judging);
    ours = solution.run(Step::run_checks, {"--test-case=*warps are busy"}).report.counts;
  }
  const auto row = [&](const std::string& name, const std::string& own, const std::string& other) {
    return fmt::format("{:15} {:>8}", name, own) +
           (ours.empty() ? "" : fmt::format(" {:>9}", other));
  };
  std::vector<std::string> lines{"texsim counts, for " + counts.at(0).first + ":",
                                 row("", "yours", "solution")};
  for (size_t i = 1; i < counts.size(); ++i)
    lines.push_back(row(counts[i].first, counts[i].second, i < ours.size() ? ours[i].second : ""));
  return printable(join(lines, "\n"));
}

}  // namespace workbook
