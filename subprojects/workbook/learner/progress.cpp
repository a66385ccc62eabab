#include "progress.h"

#include "build.h"
#include "revision.h"
#include "starter.h"
#include "text.h"

namespace workbook {
namespace {

fs::path memory_file(const Chapter& chapter) {
  return build_dir() / "verdicts" / (chapter.id + ".last");
}

// A pass on other inputs, or a failure in less time, says nothing of the usual verdict.
bool counts_as_progress(const Verdict& verdict, const Judging& judging) {
  const Judging usual;
  if (verdict.state == State::cannot_check) return false;
  return verdict.solved() ? judging.seed == usual.seed
                          : judging.limits.seconds >= usual.limits.seconds;
}

}  // namespace

std::string state_of_files(const Chapter& chapter) {
  try {
    return fingerprint(read_sources(chapter.folder()));
  } catch (const std::runtime_error& error) {
    // Also a file that an editor took away for a moment, to save by renaming.
    return fingerprint(error.what());
  }
}

std::optional<Progress> known_progress(const Chapter& chapter, std::optional<Backend> asked) {
  const std::string files = state_of_files(chapter);
  const bool as_starter = files == fingerprint(read_sources(chapter.starter()));
  if (as_starter && !starter_looks_changed(chapter)) return Progress::untouched;
  if (!fs::exists(memory_file(chapter))) return {};
  const auto last = lines_of(read_file(memory_file(chapter)));
  if (last.size() != 4 || last[0] != files || last[1] != judge_revision(chapter)) return {};
  if (asked && last[2] != to_string(*asked)) return {};
  if (as_starter && last[3] == to_string(State::to_do)) return Progress::untouched;
  return last[3] == to_string(State::solved) ? Progress::solved : Progress::started;
}

Verdict judge_learner(const Chapter& chapter, const Judging& judging) {
  const std::string files = state_of_files(chapter);
  const std::string checks = judge_revision(chapter);
  Verdict verdict = judge_folder(chapter, chapter.folder(), judging);
  if (files == state_of_files(chapter) && counts_as_progress(verdict, judging)) {
    write_file(memory_file(chapter),
               join({files, checks, to_string(verdict.backend), to_string(verdict.state)}, "\n"));
  }
  return verdict;
}

Progress progress_of(const Chapter& chapter, std::optional<Backend> asked) {
  if (const auto known = known_progress(chapter, asked)) return *known;
  const Backend backend = choose_backend(asked);
  prepare(backend, {&chapter});
  const bool solved = judge_learner(chapter, {.backend = backend}).solved();
  return known_progress(chapter, asked).value_or(solved ? Progress::solved : Progress::started);
}

std::vector<Progress> all_progress(std::optional<Backend> asked) {
  std::vector<const Chapter*> changed;
  for (const Chapter& chapter : chapters()) {
    if (!known_progress(chapter, asked)) changed.push_back(&chapter);
  }
  if (!changed.empty()) {
    const Backend backend = choose_backend(asked);
    prepare(backend, changed);
    in_parallel(changed.size(),
                [&](size_t i) { judge_learner(*changed[i], {.backend = backend}); });
  }
  std::vector<Progress> all;
  for (const Chapter& chapter : chapters()) all.push_back(progress_of(chapter, asked));
  return all;
}

const Chapter* first_unsolved(std::optional<Backend> asked, const std::string& route) {
  for (const Chapter* chapter : on_route(route)) {
    if (progress_of(*chapter, asked) != Progress::solved) return chapter;
  }
  return nullptr;
}

const Chapter& named_or_current(const std::string& typed, std::optional<Backend> asked) {
  const Chapter* chapter = typed.empty() ? first_unsolved(asked) : &find_chapter(typed);
  if (chapter == nullptr) throw Error("Every chapter is solved, so name the one that you mean.");
  return *chapter;
}

}  // namespace workbook
