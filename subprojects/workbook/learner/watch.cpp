#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>

#include "commands.h"
#include "keyboard.h"
#include "terminal.h"
#include "text.h"

namespace workbook {
namespace {

using namespace std::chrono_literals;

std::string all_solved(const std::string& route) {
  return fmt::format("All {} chapters {}are solved.", on_route(route).size(),
                     route.empty() ? "" : "of this route ");
}

class Watch {
 public:
  Watch(const Options& options, const Chapter& chapter)
      : options_(options), backend_(choose_backend(options.backend)), chapter_(&chapter) {}
  ~Watch() { cancel_check(); }
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  void run() {
    keyboard_ = std::make_unique<Keyboard>();
    while (true) {
      throw_if_interrupted();
      // The files' content is polled. Change events do not cross WSL's mounts or network folders,
      // and times there are too coarse to tell two saves apart.
      if (state_of_files(*chapter_) != checked_files_) start_check();
      if (check_.valid() && !verdict_ && has_provisional_) {
        verdict_ = provisional_;
        draw();
      }
      if (check_.valid() && check_.wait_for(0s) == std::future_status::ready) finish_check();
      if (timing_.valid() && timing_.wait_for(0s) == std::future_status::ready) finish_timing();
      const auto key = keyboard_->next_key(check_.valid() ? 10ms : 40ms);
      if (key == 'q') return;
      if (key) press(*key);
    }
  }

 private:
  void cancel_check() {
    stop_.request_stop();
    check_ = {};  // waits for it
    timing_ = {};
    stop_ = {};
  }

  void start_check() {
    cancel_check();
    checked_files_ = state_of_files(*chapter_);
    verdict_.reset();
    times_.clear();
    panel_.clear();
    draw();
    has_provisional_ = false;
    Judging telling = judging();
    telling.on_provisional = [this](const Verdict& first) {
      provisional_ = first;
      has_provisional_ = true;
    };
    check_ = std::async(std::launch::async, check_chapter, std::cref(*chapter_), telling,
                        options_.findings);
  }

  void finish_check() {
    try {
      verdict_ = check_.get();
    } catch (const std::runtime_error&) {
      // A file can vanish under a check while it is being saved; the next turn checks it again.
      if (state_of_files(*chapter_) == checked_files_) throw;
      return;
    }
    if (verdict_->solved()) hints_.clear();
    draw();
    if (has_speed(*chapter_, *verdict_)) {
      timing_ =
          std::async(std::launch::async, speed_of, std::cref(*chapter_), *verdict_, judging());
    }
  }

  void finish_timing() {
    times_ = indent(timing_.get(), 2) + "\n";
    draw();
  }

  Judging judging() const {
    return {.backend = backend_, .limits = options_.limits, .stop = stop_.get_token()};
  }

  void press(char key) {
    if (key == 'h') {
      hints_ = next_hint_text(*chapter_);
      show("");
    } else if (key == 'r' || key == 'b') {
      read(key == 'b');
    } else if (key == 'l') {
      show(list_text(progress()));
    } else if (key == 's' && offers_solution()) {
      show(solution_text(*chapter_));
    } else if (key == 'n' || key == 'p') {
      cancel_check();
      chapter_ = &neighbour(key == 'n');
      hints_.clear();
      start_check();
    } else if (key == 'c' || key == 'f') {
      options_.findings ^= key == 'f';
      start_check();
    }
  }

  // The pager, or the question whether to install mdBook, needs the terminal as it was.
  void read(bool in_browser) {
    const bool fix = is_solved() && fs::exists(chapter_->fix_page());
    const fs::path page = fix ? chapter_->fix_page() : chapter_->page();
    keyboard_.reset();
    std::string panel;
    if (in_browser) {
      panel = read_in_browser(page);
    } else {
      read_in_terminal(page);
    }
    keyboard_ = std::make_unique<Keyboard>();
    show(panel);
  }

  // Forwards, the next that is not solved. Backwards, simply the one before.
  const Chapter& neighbour(bool forwards) const {
    const auto stops = on_route(options_.route);
    if (!forwards) {
      const auto here = std::ranges::lower_bound(stops, chapter_);
      return here == stops.begin() ? *chapter_ : **std::prev(here);
    }
    const auto known = progress();
    const size_t next = std::ranges::upper_bound(stops, chapter_) - stops.begin();
    for (size_t step = 0; step < stops.size(); ++step) {
      const Chapter* stop = stops[(next + step) % stops.size()];
      if (known[stop - chapters().data()] != Progress::solved) return *stop;
    }
    return *chapter_;
  }

  std::vector<Progress> progress() const {
    std::vector<Progress> known;
    for (const Chapter& chapter : chapters()) {
      known.push_back(known_progress(chapter, options_.backend).value_or(Progress::started));
    }
    return known;
  }

  bool is_solved() const { return verdict_ && verdict_->solved() && !verdict_->provisional; }
  bool offers_solution() const { return is_solved() && fs::exists(chapter_->solution()); }

  std::string keys() const {
    std::vector<std::string> keys;
    const auto offer = [&](const char* key, const char* meaning) {
      keys.push_back(styled(Style::bold, key) + ":" + meaning);
    };
    offer("r", "read");
    offer("b", "browser");
    if (!is_solved()) offer("h", "hint");
    offer("n", "next");
    offer("p", "previous");
    offer("l", "list");
    if (offers_solution()) offer("s", "solution");
    if (!is_solved()) offer("f", "findings");
    offer("c", "check");
    offer("q", "quit");
    return join(keys, " ");
  }

  // In the verdict's place, until the next key or save.
  void show(const std::string& panel) {
    panel_ = panel;
    draw();
  }

  // What matters most comes last, where it stays in view on a short terminal.
  void draw() const {
    constexpr size_t frame_rows = 6;
    std::string screen = "\033[H\033[2J";
    screen +=
        styled(Style::bold, fmt::format("Chapter {}: {}", chapter_->number(), chapter_->title));
    screen += fmt::format(" (about {} minutes)\n\n", chapter_->minutes);
    if (!panel_.empty()) {
      screen += panel_;
    } else {
      screen += verdict_ ? verdict_text(*chapter_, *verdict_, false,
                                        frame_rows + lines_of(times_ + hints_).size())
                         : "Checking " + files_to_edit(*chapter_) + "...\n";
      if (!times_.empty()) screen += "\n" + times_;
      if (!hints_.empty()) screen += "\n" + hints_;
    }
    const auto known = progress();
    std::vector<Progress> route;
    for (const Chapter* stop : on_route(options_.route))
      route.push_back(known[stop - chapters().data()]);
    if (std::ranges::count(route, Progress::solved) == std::ssize(route)) {
      screen += "\n" + styled(Style::green, all_solved(options_.route)) + "\n";
    } else if (is_solved()) {
      screen += "\n" + styled(Style::green, "Press n for the next chapter.") + "\n";
      for (const Chapter* project : opened_by(*chapter_, known)) {
        screen += fmt::format("You now know enough for the project {}: ./workbook watch {}\n",
                              project->id, project->number());
      }
    }
    fmt::print("{}\n{}\n{}\n", screen, progress_bar(route), keys());
    std::fflush(stdout);
  }

  Options options_;
  Backend backend_;
  const Chapter* chapter_;
  std::string checked_files_;
  std::optional<Verdict> verdict_;
  Verdict provisional_;  // the checking thread's, until it sets the flag
  std::atomic<bool> has_provisional_ = false;
  std::unique_ptr<Keyboard> keyboard_;
  std::string hints_, times_, panel_;
  std::stop_source stop_;
  std::future<Verdict> check_;
  std::future<std::string> timing_;
};

// For a pipe or a script. Looking at an unsolved chapter is no failure; `check` is the strict one.
int check_once(const Options& options, const Chapter& chapter) {
  const Judging judging{.backend = choose_backend(options.backend), .limits = options.limits};
  const Verdict verdict = check_and_print(chapter, judging, options);
  fmt::print("\n{}\n", progress_bar(all_progress(options.backend)));
  if (!verdict.solved()) {
    fmt::print("Next: edit {}, then run ./workbook check {}\n", files_to_edit(chapter),
               chapter.number());
  }
  return 0;
}

}  // namespace

int watch_command(const Options& options) {
  const Chapter* chapter = options.chapter.empty() ? first_unsolved(options.backend, options.route)
                                                   : &find_chapter(options.chapter);
  if (chapter == nullptr) {
    fmt::print("{}\n", all_solved(options.route));
    return 0;
  }
  if (!is_terminal(stdin) || !is_terminal(stdout)) return check_once(options, *chapter);
  all_progress(options.backend);  // so that the bar is right from the start
  Watch(options, *chapter).run();
  return 0;
}

}  // namespace workbook
