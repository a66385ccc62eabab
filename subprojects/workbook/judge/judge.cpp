#include "judge.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "combine.h"
#include "endings.h"
#include "text.h"
#include "trial.h"

namespace workbook {
namespace {

// A compiler or a program that could not write says so in words of its own, if at all.
bool is_disk_full() {
  constexpr uintmax_t enough_bytes = uintmax_t{32} << 20;
  return fs::space(build_dir() / "work").available < enough_bytes;
}

Verdict conclude(const Chapter& chapter, const Sources& sources, Trial trial) {
  auto& [verdict, cases] = trial;
  if (verdict.failure && is_disk_full()) verdict.failure = judge_failed("The disk is full.", "");

  if (!verdict.failure) {
    verdict.state = State::solved;
  } else if (cannot_check(verdict.failure)) {
    verdict.state = State::cannot_check;
    return verdict;
  } else if (shows_symptom(chapter, verdict)) {
    verdict.state = State::to_do;
  } else if (sources == read_sources(chapter.starter())) {
    verdict.state = State::to_do;
    verdict.notes.push_back(
        wrap("This is the untouched starter. It fails here in another way than on the book's card, "
             "as a program may that does what CUDA leaves undefined. Your task is the same."));
  }
  // The last check is of the program as a whole.
  if (!cases.empty() && verdict.failure.code != "does-not-build") {
    verdict.checks = static_cast<int>(cases.size()) + 1;
    verdict.checks_held =
        static_cast<int>(std::ranges::count_if(cases, &TestCase::held)) + verdict.solved();
    for (const TestCase& each : cases) {
      if (chapter.staged) verdict.stages.emplace_back(each.name, each.held);
    }
  }
  return verdict;
}

}  // namespace

bool shows_symptom(const Chapter& chapter, const Verdict& verdict) {
  const auto printed = [&](const auto& pattern) { return contains_match(verdict.output, pattern); };
  return matches(verdict.failure, chapter.symptom.failure) &&
         std::ranges::all_of(chapter.symptom.output, printed);
}

Verdict judge(const Chapter& chapter, const Sources& sources, const Judging& judging) {
  if (judging.backend == Backend::cpu)
    return conclude(chapter, sources, try_program(chapter, sources, judging, false));
  Judging on_cpu = judging;
  on_cpu.backend = Backend::cpu;
  std::atomic<bool> card_is_done = false;
  auto texsim = std::async(std::launch::async, [&] {
    Trial trial = try_program(chapter, sources, on_cpu, true);
    trial.verdict.provisional = true;
    if (judging.on_provisional && !card_is_done)
      judging.on_provisional(conclude(chapter, sources, trial));
    return trial;
  });
  Trial card = try_program(chapter, sources, judging, true);
  card_is_done = true;
  return conclude(chapter, sources, combine(std::move(card), texsim.get()));
}

Verdict judge_folder(const Chapter& chapter, const fs::path& folder, const Judging& judging) {
  try {
    return judge(chapter, read_sources(folder), judging);
  } catch (const BadSources& refusal) {
    return {.backend = judging.backend, .failure = {"bad-files", refusal.what()}};
  }
}

}  // namespace workbook
