// Times the watch loop from a save to its verdict, in a real terminal, beside nvcc on the same
// chapter by hand. Arguments are chapters; WORKBOOK_BACKEND chooses the back end.
#include <fmt/format.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "backend.h"
#include "chapter.h"
#include "process.h"
#include "sources.h"
#include "text.h"

using namespace workbook;

namespace {

double seconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

class WatchedChapter {
 public:
  explicit WatchedChapter(const Chapter& chapter)
      : chapter_(chapter), scratch_(chapter.folder() / "benchmark_scratch.h") {
    const fs::path runner = build_dir() / built::runner;
    pid_ = forkpty(&terminal_, nullptr, nullptr, nullptr);
    if (pid_ == 0) {
      setenv("NO_COLOR", "1", 1);
      setenv("TERM", "xterm", 1);
      execl(runner.c_str(), "workbook", "watch", chapter.id.c_str(), nullptr);
      _exit(127);
    }
    await_verdict();
  }
  ~WatchedChapter() {
    close(terminal_);
    waitpid(pid_, nullptr, 0);
    std::error_code ignored;
    fs::remove(scratch_, ignored);
  }
  WatchedChapter(const WatchedChapter&) = delete;
  WatchedChapter& operator=(const WatchedChapter&) = delete;

  // Any change in the folder rebuilds all of the program, so the learner's own files can stay.
  void save_and_wait() {
    write_file(scratch_, fmt::format("// {}\n", ++saves_));
    await_verdict();
  }

 private:
  void await_verdict() const {
    for (std::string screen;
         !contains_match(screen, "^" + chapter_.id + R"(: (not )?solved \([^;]*\))");) {
      std::array<char, 4096> bytes{};
      const ssize_t size = read(terminal_, bytes.data(), bytes.size());
      if (size <= 0) throw Error("The watch loop ended:\n" + screen);
      screen.append(bytes.data(), size);
    }
  }

  const Chapter& chapter_;
  fs::path scratch_;
  int terminal_ = -1, saves_ = 0;
  pid_t pid_ = 0;
};

std::string build_line(const Sources& sources) {
  for (const auto& [name, text] : sources) {
    if (text.starts_with("// Build")) return lines_of(text)[0].substr(text.find("nvcc"));
  }
  throw Error("The chapter has no build line.");
}

void measure(const Chapter& chapter, Backend backend) {
  const WorkDir copy;
  const Sources sources = read_sources(chapter.folder());
  const fs::path folder = copy.path() / paths::chapters / chapter.id;
  write_sources(sources, folder);
  write_sources(read_sources(root() / paths::common), copy.path() / paths::common);
  const std::string by_hand = build_line(sources) + (backend == Backend::gpu ? " && ./a.out" : "");

  WatchedChapter watched(chapter);
  std::vector<double> loop, peer;
  for (int round = 0; round < (backend == Backend::gpu ? 3 : 5); ++round) {
    loop.push_back(seconds([&] { watched.save_and_wait(); }));
    peer.push_back(seconds([&] { run({.words = {"sh", "-c", by_hand}, .directory = folder}); }));
  }
  fmt::print("{:22} {:6.2f} s {:6.2f} s {:6.2f}\n", chapter.id, median(loop), median(peer),
             median(loop) / median(peer));
}

}  // namespace

int main(int argc, char** argv) try {
  if (!find_program("nvcc")) throw Error("The benchmark needs nvcc to compare with.");
  const Backend backend = choose_backend({});
  fmt::print("Save to verdict with {}, beside {} by hand\n{:22} {:>8} {:>8} {:>6}\n",
             describe(backend), backend == Backend::gpu ? "nvcc and a run" : "nvcc alone",
             "chapter", "loop", "by hand", "ratio");
  for (const Chapter* chapter : find_chapters({argv + 1, argv + argc})) measure(*chapter, backend);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return exit_wrong_call;
}
