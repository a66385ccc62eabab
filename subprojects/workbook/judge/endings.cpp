#include "endings.h"

#include <fmt/format.h>

#include <cstring>

#include "text.h"

namespace workbook {
namespace {

constexpr int texsimcc_does_not_cover = 3, texsimcc_failed = 4, cannot_start = 127;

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

}  // namespace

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

bool cannot_check(const Failure& failure) {
  return matches(failure, "judge-failed | not-covered | unwatched-call | unprobed");
}

Failure judge_failed(const std::string& what, const std::string& output) {
  return {"judge-failed", what +
                              " That is no fault of your program.\nTry again. At the command line, "
                              "./workbook doctor may help.\n" +
                              indent(excerpt(output, 8), 2)};
}

Failure not_covered(const std::string& messages) {
  return {"not-covered",
          "The program may well be right, but it uses something that texsim lacks, and every "
          "verdict includes a run under texsim. No chapter needs it: do without it.\n" +
              indent(excerpt(messages, 8), 2)};
}

Failure why_it_does_not_build(const Chapter& chapter, const Sources& sources, Backend backend,
                              const Outcome& compilation) {
  std::string missing;
  const Sources starter = read_sources(chapter.starter());
  for (const auto& [name, text] : starter) {
    if (sources.contains(name)) continue;
    missing += fmt::format("{} is missing. ./workbook reset {} brings it back.\n",
                           shown(chapter.folder() / name), chapter.number());
  }
  if (translation_units(sources, starter).empty()) return {"does-not-build", missing};

  const bool texsim = backend == Backend::cpu;
  if (compilation.end == Outcome::signalled ||
      (compilation.end == Outcome::exited &&
       (compilation.code == cannot_start || (texsim && compilation.code == texsimcc_failed)))) {
    return judge_failed("The compiler could not do its work.", compilation.output);
  }
  if (compilation.end != Outcome::exited) {
    return {"compiler-limit",
            "The compiler was stopped: it took too long, or too much memory or output."};
  }
  const std::string from_checks = "^.*libcheck-[^ ]*: undefined reference to `";
  for (const std::string& line : lines_of(compilation.output)) {
    if (!contains_match(line, from_checks)) continue;
    return {"does-not-build",
            missing + "The checks call a function that your program does not define:\n  " +
                replace_matches(replace_matches(line, from_checks, ""), "'$", "") +
                "\nKeep its name and its parameters as they were."};
  }
  if (texsim && compilation.code == texsimcc_does_not_cover)
    return not_covered(errors_in(compilation.output));
  Failure failure{"does-not-build", missing + "The program does not build:\n" +
                                        indent(excerpt(errors_in(compilation.output), 30), 2)};
  if (contains_match(compilation.output, "undefined reference to"))
    failure.fields.emplace("stage", "link");
  return failure;
}

}  // namespace workbook
