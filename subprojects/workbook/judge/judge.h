// Builds a chapter's program with its checks, runs both, and gives the verdict. The learner's
// files, the solutions, the stored fixes and graded submissions all go this one way.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "chapter.h"
#include "process.h"
#include "sources.h"
#include "verdict.h"

namespace workbook {

enum class Step { compile, run_main, run_checks, audit };

struct Judging {
  Backend backend = Backend::cpu;
  uint64_t seed = 1;
  Limits limits{};  // for each run
  int runs = 1;     // of the checks; the verdicts have to agree
  bool keep_pictures = false;
  bool debug = false;               // build for a debugger
  std::optional<Sources> common{};  // in place of the checkout's chapters/common
  std::stop_token stop{};
  // On a GPU, gets texsim's verdict, from another thread, if that comes first.
  std::function<void(const Verdict&)> on_provisional{};
  // Changes each command before it runs, to put it into a sandbox or under a tool.
  std::function<void(Step, Command&)> adapt{};
};

// The caller has called prepare(). Any number of these may run at once.
Verdict judge(const Chapter& chapter, const Sources& sources, const Judging& judging);

// Whether the program fails just as the chapter says that its starter does.
bool shows_symptom(const Chapter& chapter, const Verdict& verdict);

// As judge(), on what the folder holds now.
Verdict judge_folder(const Chapter& chapter, const fs::path& folder, const Judging& judging);

}  // namespace workbook
