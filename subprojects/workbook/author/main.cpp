// The commands for those who write chapters: new-chapter, verify and record.
#include <fmt/format.h>

#include <algorithm>

#include "build.h"
#include "cli.h"
#include "judge.h"
#include "mutants.h"
#include "new_chapter.h"
#include "record.h"
#include "terminal.h"
#include "text.h"
#include "trial.h"

using namespace workbook;

namespace {

struct Options {
  std::optional<Backend> backend;
  std::vector<std::string> chapters;
  std::string only;
  int runs = 1;
  uint64_t seeds = 1;
  bool show = false;
};

std::vector<Result> judge_all(const Options& options, Backend backend, uint64_t seed = 1) {
  const auto chosen = find_chapters(options.chapters);
  prepare(backend, chosen);
  std::vector<Result> results;
  for (const Chapter* chapter : chosen) {
    for (StoredProgram& program : stored_programs(*chapter)) {
      const bool solution = program.role == StoredProgram::solution;
      if (options.only.empty() || solution == (options.only == "solution")) {
        results.push_back({std::move(program)});
      }
    }
  }
  in_parallel(results.size(), [&](size_t i) {
    const StoredProgram& program = results[i].program;
    const bool repeat = program.role == StoredProgram::starter;
    results[i].verdict = judge(*program.chapter, program.sources,
                               {.backend = backend,
                                .seed = seed,
                                .runs = repeat ? options.runs : 1,
                                .keep_pictures = true});
  });
  return results;
}

// Prints a line for the result, and says whether it is as it should be.
bool report(const Result& result, const std::string& problem, const Options& options) {
  const auto& [program, verdict] = result;
  fmt::print("{} {} {}: {} ({}){}\n",
             problem.empty() ? styled(Style::green, "ok  ") : styled(Style::red, "FAIL"),
             program.chapter->id, program.name, to_string(verdict.state), describe(verdict.backend),
             problem.empty() ? "" : ", but " + problem);
  if (!problem.empty() || options.show) {
    if (verdict.solved()) fmt::print("{}\n", indent(excerpt(verdict.output, 12), 4));
    if (verdict.failure) fmt::print("    Reason: {}\n", verdict.failure.signature());
    fmt::print("{}\n\n", indent(present(*program.chapter, verdict, {.next_steps = false}), 4));
  }
  return problem.empty();
}

int verify(const Options& options) {
  const Backend backend = choose_backend(options.backend);
  bool all_well = true;
  for (const Result& result : judge_all(options, backend)) {
    std::string problem = objection(result.program, result.verdict);
    // Another card may print other digits, and need not match the record.
    if (problem.empty() && backend == Backend::cpu) {
      problem = difference_from_record(result);
    }
    all_well &= report(result, problem, options);
  }
  // Other inputs give other fields in a failure, so here only the verdict counts.
  for (uint64_t seed = 2; seed <= options.seeds; ++seed) {
    for (const Result& result : judge_all(options, backend, seed)) {
      const StoredProgram::Role role = result.program.role;
      const bool right = role == StoredProgram::solution || role == StoredProgram::right_fix;
      if (result.verdict.solved() == right) continue;
      all_well &= report(result, fmt::format("seed {} changes its verdict", seed), options);
    }
  }
  return all_well ? 0 : 1;
}

int list_unrecorded(const Options& options) {
  for (const Chapter* chapter : find_chapters(options.chapters)) {
    for (const StoredProgram& program : stored_programs(*chapter)) {
      if (is_recorded(program)) continue;
      fmt::print("{} {} has changed since the last GPU run.\n", chapter->id, program.name);
    }
  }
  return 0;
}

// Compute Sanitizer's complaint about the solution, or nothing.
std::string sanitize(const StoredProgram& solution) {
  Judging judging{.backend = Backend::gpu, .limits = {.seconds = 120}};
  judging.adapt = [](Step step, Command& command) {
    if (step == Step::compile || step == Step::audit) return;
    // The checks make calls fail on purpose, and a function that throws may then leak.
    const char* scope = step == Step::run_main ? "--leak-check=full" : "--report-api-errors=no";
    command.words.insert(command.words.begin(),
                         {"compute-sanitizer", "--error-exitcode=99", scope});
  };
  const Verdict verdict = try_program(*solution.chapter, solution.sources, judging, true).verdict;
  return !verdict.failure ? ""
                          : "under Compute Sanitizer:\n" + verdict.failure.text + "\n" +
                                excerpt(verdict.output, 30);
}

int record(const Options& options, bool sanitized) {
  const std::vector<Result> results =
      judge_all(options, choose_backend(options.backend.value_or(Backend::gpu)));
  std::vector<std::string> problems(results.size());
  in_parallel(results.size(), [&](size_t i) {
    const auto& [program, verdict] = results[i];
    problems[i] = objection(program, verdict);
    if (problems[i].empty() && sanitized && program.role == StoredProgram::solution) {
      problems[i] = sanitize(program);
    }
  });
  bool all_well = true;
  for (const Chapter* chapter : find_chapters(options.chapters)) {
    std::vector<Result> own;
    bool well = true;
    for (size_t i = 0; i < results.size(); ++i) {
      if (results[i].program.chapter != chapter) continue;
      own.push_back(results[i]);
      well &= report(results[i], problems[i], options);
    }
    if (well) write_record(own);
    all_well &= well;
  }
  return all_well ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Commands for those who write chapters.", "./workbook");
  app.require_subcommand(1);
  Options options;
  bool unrecorded = false, no_sanitizer = false, mutants = false;
  int percent = 100;
  uint64_t seed = Judging{}.seed;

  CLI::App* verify_command = app.add_subcommand(
      "verify",
      "Judge the stored starters, solutions and fixes; on the CPU, against the GPU's record too");
  verify_command->add_option("--only", options.only, "The solution, or everything else")
      ->check(CLI::IsMember({"solution", "others"}));
  verify_command->add_flag("--unrecorded", unrecorded,
                           "Only name the programs that changed since the last GPU run");
  verify_command->add_option("--seeds", options.seeds, "Try so many sets of random inputs")
      ->check(CLI::Range(1, 1000));
  CLI::Option* with_mutants =
      verify_command->add_flag("--mutants", mutants,
                               "Plant one slip at a time in each solution; each has to be refused, "
                               "or be listed in harmless.toml");
  verify_command->add_option("--share", percent, "Judge only so many per cent of the mutants")
      ->check(CLI::Range(1, 100))
      ->needs(with_mutants);
  verify_command->add_option("--seed", seed, "For that choice, and for the checks' inputs")
      ->needs(with_mutants);
  CLI::App* record_command = app.add_subcommand(
      "record", "Verify on the GPU, and write the results to checks/NN-name/record");
  record_command->add_flag("--no-sanitizer", no_sanitizer, "Leave out Compute Sanitizer");

  for (CLI::App* command : {verify_command, record_command}) {
    command->add_option("CHAPTER", options.chapters, "The default is all");
    command->add_option("--runs", options.runs, "Check each starter so many times; all must agree")
        ->check(CLI::Range(1, 1000));
    command->add_flag("--show", options.show, "Print every verdict");
    add_backend_option(*command, options.backend);
  }
  std::string name;
  CLI::App* new_command =
      app.add_subcommand("new-chapter", "Write a small chapter that already verifies");
  new_command->add_option("NAME", name, "Such as edge-cases, or 40-edge-cases")->required();
  add_backend_option(*new_command, options.backend);
  return run_command_line(app, argc, argv, [&] {
    if (mutants) {
      const Judging judging{.backend = choose_backend(options.backend), .seed = seed};
      return verify_mutants(find_chapters(options.chapters), judging, percent) ? 0 : 1;
    }
    if (*new_command) return new_chapter(name);
    if (*verify_command) return unrecorded ? list_unrecorded(options) : verify(options);
    if (options.backend == Backend::cpu) throw Error("Only a GPU run can be recorded.");
    return record(options, !no_sanitizer);
  });
}
