#include "marker.h"

#include <fmt/format.h>

#include <mutex>

#include "reports.h"
#include "revision.h"
#include "text.h"

namespace workbook::course {
namespace {

constexpr size_t most_feedback_bytes = size_t{64} << 10;
constexpr size_t most_picture_bytes = size_t{1} << 20;

Mark mark_for(const Chapter& chapter, const Verdict& verdict, bool next_steps) {
  Mark mark{.solved = verdict.solved()};
  Presentation how{.next_steps = next_steps};
  if (!verdict.picture.empty() && verdict.picture.size() <= most_picture_bytes) {
    mark.picture = verdict.picture;
    how.picture_path = picture_name(chapter);
  }
  mark.feedback = present(chapter, verdict, how).substr(0, most_feedback_bytes);
  return mark;
}

}  // namespace

Marker::Marker(const Grading& grading, Backend backend, const Ledger& ledger,
               const Sandbox* sandbox)
    : ledger_(ledger),
      sandbox_(sandbox),
      judging_{.backend = backend, .seed = ledger.seed(), .limits = grading.limits} {
  for (const Chapter* chapter : grading.chapters) {
    conditions_[chapter] =
        fingerprint(fmt::format("{} {} {} {} {}", judge_revision(*chapter), describe(backend),
                                judging_.seed, grading.limits.seconds, grading.sandbox));
  }
}

Mark Marker::mark(const Submission& submission, const Chapter& chapter) const {
  Sources sources;
  try {
    sources = handed_in(submission, chapter);
  } catch (const BadSources& refusal) {
    return mark_for(chapter,
                    {.backend = judging_.backend, .failure = {"bad-files", refusal.what()}}, false);
  }
  const std::string key = conditions_.at(&chapter) + fingerprint(sources);
  if (const auto kept = ledger_.find(submission, chapter, key)) return *kept;
  const Verdict verdict = verdict_on(chapter, sources);
  // The step after a solved chapter is the solution, which a student may not have.
  Mark mark = mark_for(chapter, verdict, !verdict.solved());
  ledger_.keep(submission, chapter, key, mark);
  return mark;
}

Verdict Marker::verdict_on(const Chapter& chapter, const Sources& sources) const {
  Judging judging = judging_;
  if (sandbox_ != nullptr) {
    judging.adapt = [&](Step step, Command& command) { sandbox_->enclose(chapter, step, command); };
  }
  {
    const std::shared_lock together(gpu_);
    Verdict verdict = judge(chapter, sources, judging);
    // Each submission has a core to itself, but another may have been hogging the GPU.
    constexpr const char* crowded_out =
        "time-limit | error=cudaErrorMemoryAllocation | error=cudaErrorDevicesUnavailable | "
        "in=main";
    if (judging.backend == Backend::cpu || verdict.state != State::broken ||
        !matches(verdict.failure, crowded_out)) {
      return verdict;
    }
  }
  const std::unique_lock alone(gpu_);
  return judge(chapter, sources, judging);
}

}  // namespace workbook::course
