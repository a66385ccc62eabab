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

// The text continues a sentence about the program.
Failure how_it_ended(const Outcome& outcome, const Limits& limits) {
  switch (outcome.end) {
    case Outcome::out_of_time:
      return {"time-limit",
              fmt::format("did not finish within the time limit of {:g} s", limits.seconds)};
    case Outcome::too_much_output:
      return {"output-limit",
              fmt::format("printed more than the limit of {} KiB", limits.output_bytes >> 10)};
    case Outcome::out_of_memory:
      return {"memory-limit", fmt::format("used more than the limit of {} MiB of memory",
                                          limits.memory_bytes >> 20)};
    case Outcome::too_many_threads:
      return {"thread-limit", fmt::format("started more than the limit of {} threads and processes",
                                          limits.threads)};
    case Outcome::signalled:
      return {"crashed", fmt::format("crashed ({})", strsignal(outcome.code))};
    case Outcome::exited:
      break;
  }
  return {"exited", fmt::format("exited with status {}", outcome.code)};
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

Failure why_it_does_not_build(const Chapter& chapter, const Sources& sources,
                              const Outcome& compilation) {
  std::string reason;
  const Sources starter = read_sources(chapter.starter());
  for (const auto& [name, text] : starter) {
    if (sources.contains(name)) continue;
    reason += fmt::format("{} is missing. ./workbook reset {} brings it back.\n",
                          shown(chapter.folder() / name), chapter.number());
  }
  if (translation_units(sources, starter).empty()) return {"does-not-build", reason};
  if (compilation.end != Outcome::exited) {
    return {"compiler-limit",
            reason + "The compiler was stopped: it took too long, or too much memory or output."};
  }
  const std::string from_checks = "^.*libcheck-[^ ]*: undefined reference to `";
  for (const std::string& line : lines_of(compilation.output)) {
    if (!contains_match(line, from_checks)) continue;
    return {"does-not-build",
            reason + "The checks call a function that your program does not define:\n  " +
                replace_matches(replace_matches(line, from_checks, ""), "'$", "") +
                "\nKeep its name and its parameters as they were."};
  }
  return {"does-not-build", reason + "The program does not build:\n" +
                                indent(excerpt(errors_in(compilation.output), 30), 2)};
}

Failure why_the_checks_fail(const Run& checks, const Limits& limits) {
  if (checks.report.failure) return checks.report.failure;
  if (checks.report.passed && checks.outcome.ok()) return {};
  const std::string where = checks.report.passed          ? "after the last check"
                            : checks.report.doing.empty() ? "before the first check"
                                                          : "in " + checks.report.doing;
  Failure failure = how_it_ended(checks.outcome, limits);
  failure.text = fmt::format("The program {} {}.", failure.text, where);
  if (checks.outcome.end == Outcome::exited && !checks.report.passed) {
    failure.text += "\nThe checks have to run to their end.";
  }
  if (!checks.outcome.output.empty()) {
    failure.text += "\nBy then it had printed:\n" + indent(excerpt(checks.outcome.output, 8), 2);
  }
  return failure;
}

bool probe_builds(const Chapter& chapter, Sources sources, const Judging& judging) {
  if (!chapter.must_not_compile) return false;
  const auto file = sources.find(chapter.must_not_compile->file);
  if (file == sources.end() || !contains_match(file->second, chapter.must_not_compile->pattern)) {
    return chapter.must_not_compile->required;
  }
  file->second = replace_matches(file->second, chapter.must_not_compile->pattern,
                                 chapter.must_not_compile->replacement);
  return Program(chapter, sources, judging).compilation().ok();
}

// One for each place and rule: both runs meet the same mistakes, on different inputs.
std::vector<std::string> findings_of(const Run& main, const Run& checks) {
  std::vector<std::string> findings;
  std::set<std::string> seen;
  // A program that was cut short never reached its clean-up, so its leaks point away from the
  // cause.
  const bool cut_short = !main.outcome.ok() || checks.report.failure.code == "threw";
  for (const Run* run : {&main, &checks}) {
    for (const Failure& finding : run->report.findings) {
      if (cut_short && finding.code == "leak") continue;
      if (seen.insert(finding.signature()).second) findings.push_back(finding.text);
    }
  }
  return findings;
}

bool shows(const Symptom& symptom, const Verdict& verdict) {
  const auto printed = [&](const auto& pattern) { return contains_match(verdict.output, pattern); };
  return matches(verdict.failure, symptom.failure) && std::ranges::all_of(symptom.output, printed);
}

State state_of(const Chapter& chapter, const Verdict& verdict) {
  if (!verdict.failure) return State::solved;
  return shows(chapter.symptom, verdict) ? State::to_do : State::broken;
}

}  // namespace

Verdict judge(const Chapter& chapter, const Sources& sources, const Judging& judging) {
  Verdict verdict{.backend = judging.backend};
  // On the CPU this build is quick, and most verdicts never need it. On a GPU it costs a second.
  auto probe =
      std::async(judging.backend == Backend::gpu ? std::launch::async : std::launch::deferred,
                 [&] { return probe_builds(chapter, sources, judging); });
  const Program program(chapter, sources, judging);
  if (!program.compilation().ok()) {
    verdict.failure = why_it_does_not_build(chapter, sources, program.compilation());
    verdict.state = state_of(chapter, verdict);
    return verdict;
  }
  if (const std::string what = meddling(program.file()); !what.empty()) {
    verdict.failure = {"meddling",
                       fmt::format("The program {}, so the checks cannot vouch for it.", what)};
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

  verdict.failure = why_the_checks_fail(checks, judging.limits);
  for (int run = 2; run <= judging.runs; ++run) {
    const Failure again = why_the_checks_fail(program.run(Step::run_checks), judging.limits);
    if (again.signature() != verdict.failure.signature()) {
      throw Error(fmt::format("{}: run {} of the checks disagrees with the first.\n{}\n{}",
                              chapter.id, run, verdict.failure.text, again.text));
    }
  }
  if (!verdict.failure && !main.outcome.ok()) {
    verdict.failure = how_it_ended(main.outcome, judging.limits);
    verdict.failure.text =
        "The checks pass, but the program's own main() " + verdict.failure.text + ".";
    verdict.failure.fields.emplace("in", "main");
  }
  if (!verdict.failure && chapter.must_not_compile && probe.get())
    verdict.failure = {"compiles", chapter.must_not_compile->message};
  verdict.state = state_of(chapter, verdict);
  return verdict;
}

Verdict judge_folder(const Chapter& chapter, const fs::path& folder, const Judging& judging) {
  try {
    return judge(chapter, read_sources(folder), judging);
  } catch (const BadSources& refusal) {
    return {.backend = judging.backend, .failure = {"bad-files", refusal.what()}};
  }
}

}  // namespace workbook
