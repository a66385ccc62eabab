#include "stored_programs.h"

#include <fmt/format.h>

#include <set>

#include "judge.h"
#include "text.h"

namespace workbook {
namespace {

Sources patched(const Sources& sources, const fs::path& patch) {
  const WorkDir folder;
  write_sources(sources, folder.path());
  const Outcome outcome =
      run({.words = {"patch", "-p1", "--force", "--input", patch}, .directory = folder.path()});
  if (!outcome.ok()) {
    throw Error(fmt::format("{} does not fit the solution:\n{}", shown(patch), outcome.output));
  }
  return read_sources(folder.path());
}

// What follows the label on a line above the diff, or nothing.
std::string stated(const fs::path& patch, std::string_view label) {
  for (const std::string& line : lines_of(read_file(patch))) {
    if (line.starts_with(label)) return line.substr(label.size());
  }
  return "";
}

std::set<fs::path> patches_in(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  return {fs::directory_iterator(folder), {}};
}

}  // namespace

std::vector<StoredProgram> stored_programs(const Chapter& chapter) {
  std::vector<StoredProgram> programs{
      {&chapter, StoredProgram::starter, "starter", read_sources(chapter.starter())}};
  if (!fs::exists(chapter.solution())) return programs;
  const Sources solution = read_sources(chapter.solution());
  programs.push_back({&chapter, StoredProgram::solution, "solution", solution});

  const auto wrong = patches_in(chapter.checks() / "wrong");
  const auto right = patches_in(chapter.checks() / "right");
  if (wrong.size() < 2 || right.empty()) {
    throw Error(shown(chapter.checks()) + " needs two patches in wrong/ and one in right/.");
  }
  for (const fs::path& patch : wrong) {
    programs.push_back({&chapter, StoredProgram::wrong_fix, "wrong/" + patch.stem().string(),
                        patched(solution, patch), stated(patch, "Reason: ")});
    if (programs.back().reason.empty())
      throw Error(shown(patch) + " needs a line `Reason: CODE [FIELD...]` above its diff.");
  }
  for (const fs::path& patch : right) {
    programs.push_back({&chapter, StoredProgram::right_fix, "right/" + patch.stem().string(),
                        patched(solution, patch), stated(patch, "Findings: ")});
  }
  return programs;
}

std::string objection(const StoredProgram& program, const Verdict& verdict) {
  if (program.role == StoredProgram::starter) {
    return shows_symptom(*program.chapter, verdict) ? "" : "it does not show the chapter's symptom";
  }
  if (program.role == StoredProgram::wrong_fix) {
    return matches(verdict.failure, program.reason)
               ? ""
               : "it is not rejected for its reason: " + program.reason;
  }
  if (!verdict.solved()) return "it has to pass";
  for (const Failure& finding : verdict.findings) {
    if (program.reason.empty() || !matches(finding, program.reason))
      return "texsim has findings about it";
  }
  return verdict.warnings.empty() ? "" : "the compiler warns about it";
}

}  // namespace workbook
