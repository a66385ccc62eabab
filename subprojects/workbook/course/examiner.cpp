#include "examiner.h"

#include <algorithm>
#include <mutex>

#include "text.h"

namespace workbook::course {
namespace {

// With less of a core than this, a longer time limit would hold up the whole class.
constexpr double least_share = 0.05;

bool is_beyond_doubt(const Chapter& chapter, const Verdict& verdict) {
  const bool symptom =
      shows_symptom(chapter, verdict) && !matches(verdict.failure, "does-not-build");
  return verdict.solved() || symptom || matches(verdict.failure, "wrong-values");
}

bool ran_out_of_time(const Verdict& verdict) {
  return matches(verdict.failure, "time-limit | compiler-limit");
}

}  // namespace

void Examiner::try_the_machine(Judging judging) const {
  if (!control_) return;
  judging.common.reset();
  const Verdict verdict = judge_(*control_->chapter, control_->starter, judging);
  if (is_beyond_doubt(*control_->chapter, verdict)) return;
  throw Error("This machine fails on a starter too, as it would with a full disk. " +
              excerpt(verdict.failure.text, 4));
}

Verdict Examiner::verdict(const Chapter& chapter, const Sources& sources, Judging judging) const {
  Verdict first = [&] {
    const std::shared_lock together(gpu_);
    return judge_(chapter, sources, judging);
  }();
  if (is_beyond_doubt(chapter, first)) return first;

  // Each submission has a core to itself, but another may have been hogging the GPU.
  std::unique_lock alone(gpu_, std::defer_lock);
  if (judging.backend == Backend::gpu) alone.lock();
  const auto too_busy = [] {
    return Error("This machine is too busy to hold it to a time limit.");
  };
  const double share = ran_out_of_time(first) ? std::min(core_share_(), 1.0) : 1;
  if (share < least_share) throw too_busy();
  if (ran_out_of_time(first)) judging.limits.seconds *= 2 / share;
  if (first.state != State::cannot_check) try_the_machine(judging);

  Verdict second = judge_(chapter, sources, judging);
  if (is_beyond_doubt(chapter, second) || second.state == State::cannot_check) return second;
  // A program that fails at random fails either way. But the first failure may have been the
  // machine's, so the second has to be confirmed in its turn.
  if (second.failure.code != first.failure.code) {
    try_the_machine(judging);
    if (ran_out_of_time(second) || matches(second.failure, "does-not-build")) {
      throw Error("It failed in two different ways. " + second.failure.text);
    }
    return second;
  }
  if (ran_out_of_time(second)) {
    // The compiler's limit is fixed, so there only a quiet core will do.
    const double needed = matches(second.failure, "time-limit") ? share / 2 : 0.5;
    if (core_share_() < needed) throw too_busy();
  }
  return first;
}

}  // namespace workbook::course
