// The learner's commands. Each returns its exit status.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "counts.h"
#include "judge.h"
#include "progress.h"

namespace workbook {

struct Options {
  std::optional<Backend> backend;
  std::string chapter, route;
  std::vector<std::string> files;      // run
  std::vector<std::string> arguments;  // after `--`
  std::string output;                  // run, as Meson calls it
  Limits limits;
  uint64_t seed = Judging{}.seed;
  bool findings = false;
  bool lenient = false;
  bool debug = false;
  bool fix = false, browser = false;  // read
};

int watch_command(const Options& options);
int check_command(const Options& options);
int run_command(const Options& options);
int new_command(const Options& options);
int test_command(const Options& options);
int list_command(const Options& options);
int read_command(const Options& options);
int hint_command(const Options& options);
int solution_command(const Options& options);
int reset_command(const Options& options);
int doctor_command(const Options& options);

// `check` with options for doctest, or in a debugger. It gives no verdict.
int run_doctest(const Chapter& chapter, Judging judging, const Options& options);

// What the watch loop shares with them:

// Builds what is needed and judges the learner's files. Findings that point at the
// starter's own faults are left out unless asked for.
Verdict check_chapter(const Chapter& chapter, Judging judging, bool findings);
Verdict check_and_print(const Chapter& chapter, const Judging& judging, const Options& options);
// On a GPU, a speed chapter's verdict is followed by the learner's time, the solution's and the
// limit.
std::string speed_of(const Chapter& chapter, const Verdict& verdict, const Judging& judging);
// Saves the verdict's picture, and gives a text that leaves `other_rows` of the screen free.
std::string verdict_text(const Chapter& chapter, const Verdict& verdict, bool lenient = false,
                         size_t other_rows = 1);
std::string progress_bar(const std::vector<Progress>& progress);
std::string list_text(const std::vector<Progress>& progress);
// The projects that need this chapter, are still to do, and need nothing that is unsolved.
std::vector<const Chapter*> opened_by(const Chapter& chapter,
                                      const std::vector<Progress>& progress);
// The hints seen so far, and one more.
std::string next_hint_text(const Chapter& chapter);
void forget_hints(const Chapter& chapter);
void read_in_terminal(const fs::path& page);
std::string read_in_browser(const fs::path& page);  // returns what to tell the learner
std::string solution_text(const Chapter& chapter);

}  // namespace workbook
