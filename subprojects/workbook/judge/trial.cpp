#include "trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <set>

#include "endings.h"
#include "imports.h"
#include "probes.h"
#include "text.h"

namespace workbook {
namespace {

const std::vector<std::string> quietly = {"--no-breaks", "--out=/dev/null"};

Failure cut_short(const Run& checks, const Limits& limits, const std::string& where) {
  Failure failure = how_it_ended(checks.outcome, limits);
  failure.text = fmt::format("The program {} {}.", failure.text, where);
  if (checks.outcome.end == Outcome::exited)
    failure.text += "\nThe checks have to run to their end.";
  if (!checks.outcome.output.empty()) {
    failure.text += "\nBy then it had printed:\n" + indent(excerpt(checks.outcome.output, 8), 2);
  }
  return failure;
}

// The auditor says which cases hold. The learner's process only tells how it came to end.
Failure first_failure(const Run& checks, const Run& audit, const Limits& limits) {
  if (audit.outcome.end != Outcome::exited || audit.outcome.code > 1 ||
      audit.report.cases.empty()) {
    return judge_failed("The checks " + how_it_ended(audit.outcome, {}).text + ".",
                        audit.outcome.output);
  }
  for (const TestCase& each : audit.report.cases) {
    if (each.held || each.skipped) continue;
    if (!each.failure) return judge_failed("One of the checks demands nothing.", "");
    if (each.failure.code != "cut-short") return each.failure;
    Failure failure = cut_short(
        checks, limits,
        checks.report.doing.empty() ? "before the first check" : "in " + checks.report.doing);
    failure.fields.insert(each.failure.fields.begin(), each.failure.fields.end());
    return failure;
  }
  return checks.outcome.ok() ? Failure{} : cut_short(checks, limits, "after the last check");
}

// One for each place and rule, errors first: both runs meet the same mistakes, on different inputs.
std::vector<Failure> findings_of(const Run& main, const Run& checks, const Failure& failure) {
  std::vector<Failure> findings;
  std::set<std::string> seen;
  // A program that was cut short never reached its clean-up, so its leaks point away from the
  // cause.
  const bool unfinished =
      !main.outcome.ok() || std::ranges::any_of(checks.report.cases, [](const TestCase& each) {
        return each.failure.code == "threw";
      });
  for (const Run* run : {&checks, &main}) {
    for (const Failure& finding : run->report.findings) {
      if (unfinished && matches(finding, "rule=leak")) continue;
      if (seen.insert(finding.signature()).second && finding.text != failure.text)
        findings.push_back(finding);
    }
  }
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Failure& each) { return !matches(each, "severity=warning"); });
  return findings;
}

// What counts once every test case holds.
Failure as_a_whole(const Chapter& chapter, const Sources& sources, const Judging& judging,
                   const Run& main, bool vouched) {
  if (!main.outcome.ok()) {
    Failure failure = how_it_ended(main.outcome, judging.limits);
    failure.text = "The checks pass, but the program's own main() " + failure.text + ".";
    failure.fields.emplace("in", "main");
    return failure;
  }
  if (judging.backend == Backend::gpu) return {};
  auto probed = std::async(alongside, [&] { return probe_units(chapter, sources, judging); });
  if (vouched) return probed.get();
  const Snapshot snapshot(chapter, sources, judging);
  Compilation front_end = snapshot.whole();
  front_end.options = {"--front-end=only"};
  const Outcome outcome = snapshot.compile(front_end);
  return outcome.ok() ? probed.get()
                      : why_it_does_not_build(chapter, sources, judging.backend, outcome);
}

}  // namespace

Trial try_program(const Chapter& chapter, const Sources& sources, const Judging& judging,
                  bool vouched) {
  Trial trial{{.backend = judging.backend}};
  Verdict& verdict = trial.verdict;
  Failure& failure = verdict.failure;
  const auto program = build_program(chapter, sources, judging, failure);
  if (program) failure = inspect_imports(program->file());
  if (failure) return trial;

  auto main_run = std::async(alongside, [&] { return program->run(Step::run_main); });
  const Run checks = program->run(Step::run_checks, quietly);
  const Run main = main_run.get();
  const Run audit = program->audit(checks, quietly);
  verdict.warnings = program->compilation().output;
  verdict.output = main.outcome.output;
  verdict.counts = checks.report.counts;
  if (judging.keep_pictures) verdict.pictures = program->pictures();
  trial.cases = audit.report.cases;
  failure = first_failure(checks, audit, judging.limits);
  const auto failed = std::ranges::find_if(
      checks.report.cases, [](const TestCase& each) { return static_cast<bool>(each.failure); });
  if (failed != checks.report.cases.end()) verdict.picture = failed->picture;

  for (int run = 2; run <= judging.runs; ++run) {
    const Run again = program->run(Step::run_checks, quietly);
    const Failure other = first_failure(again, program->audit(again, quietly), judging.limits);
    if (other.signature() != failure.signature()) {
      throw Error(fmt::format("{}: run {} of the checks disagrees with the first.\n{}\n{}",
                              chapter.id, run, failure.text, other.text));
    }
  }

  for (const Failure& finding : findings_of(main, checks, failure)) {
    if (matches(finding, "severity=not-covered")) {
      failure = not_covered(finding.text);
      verdict.picture.clear();
    } else if (!failure && matches(finding, "severity=error")) {
      failure = {"illegal", finding.text, finding.fields};
    } else {
      verdict.findings.push_back(finding);
    }
  }
  if (!failure) failure = as_a_whole(chapter, sources, judging, main, vouched);
  return trial;
}

}  // namespace workbook
