#include "marker.h"

#include <fmt/format.h>

#include <mutex>

#include "build.h"
#include "config.h"
#include "reports.h"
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
  const auto built = [](const std::string& file) { return read_file(build_dir() / file); };
  const std::string shared = fingerprint(
      fmt::format("{} {} {} {} {}", config::version, describe(backend), judging_.seed,
                  grading.limits.seconds, grading.sandbox) +
      fingerprint(read_sources(root() / "subprojects/workbook/judge")) +
      fingerprint(read_sources(root() / "chapters/common")) + built(harness_library(backend)) +
      (backend == Backend::cpu ? built(texsimcc_file) + built("subprojects/texsim/libtexsim.so")
                               : ""));
  for (const Chapter* chapter : grading.chapters) {
    conditions_[chapter] = fingerprint(shared + built(check_library(backend, *chapter)) +
                                       read_file(chapter->checks() / "facts.toml"));
  }
}

Mark Marker::mark(const Submission& submission, const Chapter& chapter) const {
  Sources sources;
  try {
    sources = handed_in(submission, chapter);
  } catch (const BadSources& refusal) {
    return mark_for(chapter, {.backend = judging_.backend, .reason = refusal.what()}, false);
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
        "time limit|cudaErrorMemoryAllocation|cudaErrorDevicesUnavailable";
    if (judging.backend == Backend::cpu || verdict.state != State::broken ||
        !contains_match(verdict.reason + verdict.output, crowded_out)) {
      return verdict;
    }
  }
  const std::unique_lock alone(gpu_);
  return judge(chapter, sources, judging);
}

}  // namespace workbook::course
