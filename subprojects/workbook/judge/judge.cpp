#include "judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <future>
#include <set>

#include "program.h"
#include "symbols.h"
#include "text.h"

namespace workbook {
namespace {

std::string how_it_ended(const Outcome& outcome, const Limits& limits) {
  switch (outcome.end) {
    case Outcome::out_of_time:
      return fmt::format("did not finish within the time limit of {:g} s", limits.seconds);
    case Outcome::too_much_output:
      return fmt::format("printed more than the limit of {} KiB", limits.output_bytes >> 10);
    case Outcome::out_of_memory:
      return fmt::format("used more than the limit of {} MiB of memory", limits.memory_bytes >> 20);
    case Outcome::too_many_threads:
      return fmt::format("started more than the limit of {} threads and processes", limits.threads);
    case Outcome::signalled:
      return fmt::format("crashed ({})", strsignal(outcome.code));
    case Outcome::exited:
      break;
  }
  return fmt::format("exited with status {}", outcome.code);
}

// Leaves out warnings, and notes about system headers, which would crowd out the errors.
std::string errors_in(const std::string& messages) {
  std::vector<std::string> kept;
  bool keep = true;
  for (const std::string& line : lines_of(messages)) {
    // Any other line belongs to the message before it.
    if (contains_match(line,
                       "^[^ ].*: (fatal |error|warning|note|In |in function|undefined)|^In "
                       "file|^Remark:|^[^ ]*ld: ")) {
      keep = contains_match(line, ": (fatal )?error") ||
             !contains_match(line, ": warning|^/.*: note|^In file included from|^Remark:");
    }
    if (keep && !line.empty()) kept.push_back(line);
  }
  return join(kept, "\n");
}

std::string why_it_does_not_build(const Chapter& chapter, const Sources& sources,
                                  const Outcome& compilation) {
  std::string reason;
  const Sources starter = read_sources(chapter.starter());
  for (const auto& [name, text] : starter) {
    if (sources.contains(name)) continue;
    reason += fmt::format("{} is missing. ./workbook reset {} brings it back.\n",
                          shown(chapter.folder() / name), chapter.number());
  }
  if (translation_units(sources, starter).empty()) return reason;
  if (compilation.end != Outcome::exited) {
    return reason + "The compiler was stopped: it took too long, or too much memory or output.";
  }
  const std::string from_checks = "^.*libcheck-[^ ]*: undefined reference to `";
  for (const std::string& line : lines_of(compilation.output)) {
    if (!contains_match(line, from_checks)) continue;
    return reason + "The checks call a function that your program does not define:\n  " +
           replace_matches(replace_matches(line, from_checks, ""), "'$", "") +
           "\nKeep its name and its parameters as they were.";
  }
  return reason + "The program does not build:\n" +
         indent(excerpt(errors_in(compilation.output), 30), 2);
}

std::string why_the_checks_fail(const Run& checks, const Limits& limits) {
  if (!checks.report.failure.empty()) return checks.report.failure;
  if (checks.report.passed && checks.outcome.ok()) return "";
  const std::string where = checks.report.passed          ? "after the last check"
                            : checks.report.doing.empty() ? "before the first check"
                                                          : "in " + checks.report.doing;
  std::string reason =
      fmt::format("The program {} {}.", how_it_ended(checks.outcome, limits), where);
  if (checks.outcome.end == Outcome::exited && !checks.report.passed) {
    reason += "\nThe checks have to run to their end.";
  }
  if (!checks.outcome.output.empty()) {
    reason += "\nBy then it had printed:\n" + indent(excerpt(checks.outcome.output, 8), 2);
  }
  return reason;
}

bool drift_builds(const Chapter& chapter, Sources sources, const Judging& judging) {
  if (!chapter.drift) return false;
  const auto file = sources.find(chapter.drift->file);
  if (file == sources.end() || !contains_match(file->second, chapter.drift->pattern)) {
    return chapter.drift->required;
  }
  file->second = replace_matches(file->second, chapter.drift->pattern, chapter.drift->replacement);
  return Program(chapter, sources, judging).compilation().ok();
}

// One for each place and rule: both runs meet the same mistakes, on different inputs.
std::vector<std::string> findings_of(const Run& main, const Run& checks) {
  std::vector<std::string> findings;
  std::set<std::string> seen;
  // A program that was cut short never reached its clean-up, so its leaks point away from the
  // cause.
  const bool cut_short =
      !main.outcome.ok() || contains_match(checks.report.failure, " threw an exception");
  for (const Run* run : {&main, &checks}) {
    for (const std::string& line : run->report.findings) {
      if (cut_short && line.ends_with("[leak]")) continue;
      if (seen.insert(replace_matches(line, ": warning: .*\\[", "")).second)
        findings.push_back(line);
    }
  }
  return findings;
}

bool shows(const Symptom& symptom, const Verdict& verdict) {
  const auto all_in = [](const std::string& text, const std::vector<std::string>& patterns) {
    return std::ranges::all_of(patterns, [&](const auto& p) { return contains_match(text, p); });
  };
  return all_in(verdict.output, symptom.output) && all_in(verdict.reason, symptom.verdict);
}

State state_of(const Chapter& chapter, const Verdict& verdict) {
  if (verdict.reason.empty()) return State::solved;
  return shows(chapter.symptom, verdict) ? State::to_do : State::broken;
}

}  // namespace

Verdict judge(const Chapter& chapter, const Sources& sources, const Judging& judging) {
  Verdict verdict{.backend = judging.backend};
  // On the CPU this build is quick, and most verdicts never need it. On a GPU it costs a second.
  auto drift =
      std::async(judging.backend == Backend::gpu ? std::launch::async : std::launch::deferred,
                 [&] { return drift_builds(chapter, sources, judging); });
  const Program program(chapter, sources, judging);
  if (!program.compilation().ok()) {
    verdict.reason = why_it_does_not_build(chapter, sources, program.compilation());
    verdict.state = state_of(chapter, verdict);
    return verdict;
  }
  if (const std::string what = meddling(program.file()); !what.empty()) {
    verdict.reason = fmt::format("The program {}, so the checks cannot vouch for it.", what);
    return verdict;
  }

  auto main_run = std::async(std::launch::async, [&] { return program.run(Step::run_main); });
  const Run checks = program.run(Step::run_checks);
  const Run main = main_run.get();
  verdict.warnings = program.compilation().output;
  verdict.output = main.outcome.output;
  verdict.findings = findings_of(main, checks);
  verdict.picture = checks.report.picture;
  if (judging.keep_pictures) verdict.pictures = program.pictures();

  verdict.reason = why_the_checks_fail(checks, judging.limits);
  for (int run = 2; run <= judging.runs; ++run) {
    const std::string again = why_the_checks_fail(program.run(Step::run_checks), judging.limits);
    if (again != verdict.reason) {
      throw Error(fmt::format("{}: run {} of the checks disagrees with the first.\n{}\n{}",
                              chapter.id, run, verdict.reason, again));
    }
  }
  if (verdict.reason.empty() && !main.outcome.ok()) {
    verdict.reason = fmt::format("The checks pass, but the program's own main() {}.",
                                 how_it_ended(main.outcome, judging.limits));
  }
  if (verdict.reason.empty() && chapter.drift && drift.get())
    verdict.reason = chapter.drift->message;
  verdict.state = state_of(chapter, verdict);
  return verdict;
}

Verdict judge_folder(const Chapter& chapter, const fs::path& folder, const Judging& judging) {
  try {
    return judge(chapter, read_sources(folder), judging);
  } catch (const BadSources& refusal) {
    return {.backend = judging.backend, .reason = refusal.what()};
  }
}

}  // namespace workbook
