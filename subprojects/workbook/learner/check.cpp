#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>

#include "build.h"
#include "commands.h"
#include "errors.h"
#include "spoilers.h"
#include "terminal.h"
#include "text.h"

namespace workbook {
namespace {

int status_of(const Verdict& verdict) {
  return verdict.solved()                       ? exit_solved
         : verdict.state == State::cannot_check ? exit_wrong_call
                                                : exit_not_solved;
}

int check_all(const Judging& judging) {
  const auto all = find_chapters({});
  prepare(judging.backend, all);
  std::vector<Verdict> verdicts(all.size());
  {
    ProgressLine progress("Checking");
    std::mutex drawing;
    size_t done = 0;
    in_parallel(all.size(), [&](size_t i) {
      verdicts[i] = judge_learner(*all[i], judging);
      const std::scoped_lock lock(drawing);
      progress.update(++done, all.size());
    });
  }
  for (size_t i = 0; i < all.size(); ++i) {
    fmt::print("{}\n", headline(*all[i], verdicts[i], {.colour = wants_colour()}));
  }
  const size_t solved = std::ranges::count_if(verdicts, &Verdict::solved);
  fmt::print("\n{} of {} solved.", solved, all.size());
  fmt::print("{}\n", solved < all.size() ? " For the reason: ./workbook check CHAPTER" : "");
  return status_of(std::ranges::max(verdicts, {}, status_of));
}

// Goes through the chapters in order, so that one solved since the last call gets its verdict too.
int check_current(const Options& options, const Judging& judging) {
  for (const Chapter& chapter : chapters()) {
    if (known_progress(chapter, options.backend) == Progress::solved) continue;
    if (const int status = status_of(check_and_print(chapter, judging, options))) return status;
    fmt::print("\n");
  }
  fmt::print("All {} chapters are solved.\n", chapters().size());
  return exit_solved;
}

}  // namespace

Verdict check_chapter(const Chapter& chapter, Judging judging, bool findings) {
  const auto as_shown = [&](const Verdict& verdict) {
    return findings ? verdict : without_spoilers(chapter, verdict);
  };
  if (const auto tell = judging.on_provisional)
    judging.on_provisional = [&, tell](const Verdict& verdict) { tell(as_shown(verdict)); };
  prepare(judging.backend, {&chapter}, judging.stop);
  return as_shown(judge_learner(chapter, judging));
}

std::string speed_of(const Chapter& chapter, const Verdict& verdict, const Judging& judging) {
  if (verdict.backend == Backend::cpu) return counts_table(chapter, verdict.counts, judging);
  try {
    build({built::bench_tool}, judging.stop);
  } catch (const Error&) {
    return fmt::format("./workbook bench {} --brief sets up the benchmark, and times it.",
                       chapter.number());
  }
  // Its progress and its errors go to a file, and what is left is for the learner.
  const WorkDir folder;
  const Command bench{.words = {"sh", "-c", R"("$0" bench "$1" --brief 2>errors)",
                                build_dir() / built::bench_tool, chapter.id},
                      .directory = folder.path()};
  const std::string output = run(bench, judging.stop).output;
  if (!output.empty()) return join(lines_of(output), "\n");
  return "It could not be timed:\n" + excerpt(read_file(folder.path() / "errors"), 6);
}

std::string verdict_text(const Chapter& chapter, const Verdict& verdict, bool lenient,
                         size_t other_rows) {
  Presentation how{.colour = wants_colour(), .lenient = lenient};
  constexpr size_t fewest_rows = 16;
  if (winsize screen{}; ioctl(STDOUT_FILENO, TIOCGWINSZ, &screen) == 0 && screen.ws_row > 0) {
    how.rows = std::max<size_t>(screen.ws_row, fewest_rows + other_rows) - other_rows;
  }
  const fs::path picture = build_dir() / "verdicts" / (chapter.id + ".png");
  if (verdict.picture.empty()) {
    fs::remove(picture);
  } else {
    write_file(picture, verdict.picture);
    how.picture_path = shown(picture);
  }
  return present(chapter, verdict, how);
}

Verdict check_and_print(const Chapter& chapter, const Judging& judging, const Options& options) {
  Judging telling = judging;
  if (is_terminal(stdout)) {
    telling.on_provisional = [&](const Verdict& first) {
      // Unwrapped, so that one line is all there is to erase.
      fmt::print("\033[?7l{}\033[?7h\r", headline(chapter, first, {.colour = wants_colour()}));
      std::fflush(stdout);
    };
  }
  Verdict verdict = check_chapter(chapter, telling, options.findings);
  if (is_terminal(stdout) && judging.backend == Backend::gpu) fmt::print("\033[K");
  fmt::print("{}", verdict_text(chapter, verdict, options.lenient));
  // `meson test` runs chapters side by side, so a time would mean nothing there.
  if (has_speed(chapter, verdict) && !options.lenient) {
    std::fflush(stdout);
    fmt::print("\n{}\n", indent(speed_of(chapter, verdict, judging), 2));
  }
  return verdict;
}

int check_command(const Options& options) {
  const bool named = !options.chapter.empty() && options.chapter != "all";
  const Chapter* chapter = named ? &find_chapter(options.chapter) : nullptr;
  const Judging judging{
      .backend = choose_backend(options.backend), .seed = options.seed, .limits = options.limits};
  if (options.debug || !options.arguments.empty()) {
    return run_doctest(named_or_current(options.chapter, options.backend), judging, options);
  }
  if (!named) return options.chapter.empty() ? check_current(options, judging) : check_all(judging);

  const Verdict verdict = check_and_print(*chapter, judging, options);
  return options.lenient && verdict.state == State::to_do ? exit_to_do : status_of(verdict);
}

}  // namespace workbook
