#include "process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <fstream>
#include <future>
#include <sstream>
#include <thread>
#include <utility>

#include "errors.h"
#include "protocol.h"

namespace workbook {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

std::atomic<int> last_signal = 0;

// A pipe: one end is ours and the other the child's.
struct Link {
  std::array<int, 2> ends{-1, -1};

  Link() {
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category(), "pipe");
    fcntl(ours(), F_SETFL, O_NONBLOCK);
  }
  ~Link() { std::ranges::for_each(ends, close); }
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  int ours() const { return ends[0]; }
  int theirs() const { return ends[1]; }
  void close_theirs() { close(std::exchange(ends[1], -1)); }
};

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// `prepare` runs in the child, where other threads' locks may be held: system calls only.
pid_t spawn(const Command& command, const std::function<void()>& prepare) {
  std::vector<std::string> environment = command.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view line = *entry;
    const auto overrides = [&](const std::string& own) {
      return own.starts_with(line.substr(0, line.find('=') + 1));
    };
    if (std::ranges::none_of(command.environment, overrides)) environment.emplace_back(line);
  }
  const auto words = c_strings(command.words);
  const auto variables = c_strings(environment);
  const std::string failure = fmt::format("Cannot run {}. Is it installed?\n", command.words[0]);
  std::fflush(nullptr);
  const pid_t pid = fork();
  if (pid < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (pid > 0) return pid;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prepare();
  if (chdir(command.directory.c_str()) == 0) execvpe(words[0], words.data(), variables.data());
  [[maybe_unused]] const auto written = write(STDERR_FILENO, failure.data(), failure.size());
  _exit(127);
}

// Leaves the child to be reaped, so that its process group's number stays ours until then.
bool has_ended(pid_t pid) {
  siginfo_t info{};
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

struct Usage {
  size_t resident_bytes = 0, threads = 0;
};

// A compiler and a sandbox do their work in child processes, so the whole session counts.
Usage usage_of(pid_t session) {
  Usage usage;
  for (const auto& process : fs::directory_iterator("/proc")) {
    const long pid = std::strtol(process.path().filename().c_str(), nullptr, 10);
    if (pid <= 0 || getsid(static_cast<pid_t>(pid)) != session) continue;
    // The first thread may have ended, and then only the others tell of the memory.
    size_t pages = 0;
    std::error_code ended;
    for (fs::directory_iterator thread(process.path() / "task", ended); thread != end(thread);
         thread.increment(ended)) {
      if (pages == 0) std::ifstream(thread->path() / "statm") >> pages >> pages;
      ++usage.threads;
    }
    usage.resident_bytes += pages * getpagesize();
  }
  return usage;
}

// Files that other threads have open are none of a child's business.
void close_from(int first) {
  constexpr long close_range_call = 436;  // on every architecture, but not in every C library
  if (syscall(close_range_call, first, ~0U, 0) == 0) return;
  for (int descriptor = first; descriptor < FD_SETSIZE; ++descriptor) close(descriptor);
}

// Reads what is there, and says whether there was anything.
bool read_some(pollfd& source, std::string& into) {
  if (source.fd < 0) return false;
  std::array<char, 65536> buffer;
  const ssize_t size = read(source.fd, buffer.data(), buffer.size());
  if (size == 0) source.fd = -1;
  if (size > 0) into.append(buffer.data(), size);
  return size > 0;
}

std::optional<Outcome::End> limit_passed(const Limits& limits, const Outcome& so_far, Usage usage,
                                         Clock::duration elapsed) {
  constexpr size_t most_message_bytes = size_t{64} << 20;
  if (so_far.output.size() > limits.output_bytes || so_far.messages.size() > most_message_bytes) {
    return Outcome::too_much_output;
  }
  if (elapsed > std::chrono::duration<double>(limits.seconds)) return Outcome::out_of_time;
  if (usage.resident_bytes > limits.memory_bytes) return Outcome::out_of_memory;
  if (usage.threads > limits.threads) return Outcome::too_many_threads;
  return {};
}

int kill_and_reap(pid_t pid) {
  kill(-pid, SIGKILL);
  kill(pid, SIGKILL);
  int status = 0;
  waitpid(pid, &status, 0);
  // Its orphans, where this process has asked to inherit them.
  while (waitpid(-pid, nullptr, 0) > 0) {
  }
  return status;
}

// Asks first, so that Ninja can stop its compilers and remove what they half wrote.
[[noreturn]] void cancel(pid_t pid) {
  kill(-pid, SIGTERM);
  for (const auto start = Clock::now(); !has_ended(pid) && Clock::now() - start < 2s;) {
    std::this_thread::sleep_for(2ms);
  }
  kill_and_reap(pid);
  throw Cancelled{};
}

}  // namespace

Outcome run(const Command& command, const std::stop_token& stop) {
  Link output, channel;
  const pid_t pid = spawn(command, [&] {
    setsid();
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output.theirs(), STDOUT_FILENO);
    dup2(output.theirs(), STDERR_FILENO);
    if (command.channel) dup2(dup(channel.theirs()), protocol::descriptor);
    close_from(protocol::descriptor + command.channel);
    if (command.limits) {
      const rlimit no_core{0, 0}, files{command.limits->file_bytes, command.limits->file_bytes};
      setrlimit(RLIMIT_CORE, &no_core);
      setrlimit(RLIMIT_FSIZE, &files);
    }
  });
  output.close_theirs();
  channel.close_theirs();

  Outcome outcome;
  std::optional<Outcome::End> stopped;
  std::array<pollfd, 2> sources{{{output.ours(), POLLIN, 0}, {channel.ours(), POLLIN, 0}}};
  auto measured = Clock::now();
  for (const auto start = measured; !stopped;) {
    if (last_signal != 0 || stop.stop_requested()) cancel(pid);
    poll(sources.data(), sources.size(), sources[0].fd < 0 ? 1 : 20);
    const bool ended = has_ended(pid);
    const size_t seen = outcome.output.size();
    const bool printed = read_some(sources[0], outcome.output);
    const bool reported = read_some(sources[1], outcome.messages);
    if (printed && command.on_output)
      command.on_output(std::string_view(outcome.output).substr(seen));
    if (ended && !printed && !reported) break;
    if (!command.limits) continue;
    const auto now = Clock::now();
    const bool due = now - measured > 50ms;
    if (due) measured = now;
    // A program that has ended was not too slow, however long Ctrl-Z has kept us from seeing it.
    stopped = limit_passed(*command.limits, outcome, due ? usage_of(pid) : Usage{},
                           ended ? Clock::duration{} : now - start);
  }
  const int status = kill_and_reap(pid);
  outcome.end = stopped.value_or(WIFSIGNALED(status) ? Outcome::signalled : Outcome::exited);
  outcome.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  if (command.shell_status && outcome.end == Outcome::exited && outcome.code > 128 &&
      outcome.code <= 128 + SIGSYS) {
    outcome.end = Outcome::signalled;
    outcome.code -= 128;
  }
  return outcome;
}

int run_attached(const Command& command) {
  const pid_t pid = spawn(command, [] {});
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    // The terminal has sent Ctrl-C to the child too, and a debugger carries on after it.
    if (last_signal != SIGINT) kill(pid, last_signal);
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int signal) { last_signal = signal; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
}

void throw_if_interrupted() {
  if (last_signal != 0) throw Cancelled{};
}

std::optional<fs::path> find_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path candidate = fs::path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return {};
}

void in_parallel(size_t count, const std::function<void(size_t)>& work) {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> workers(std::min<size_t>(count, std::max(1, CPU_COUNT(&cores))));
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      try {
        for (size_t i = next++; i < count; i = next++) work(i);
      } catch (...) {
        next = count;
        throw;
      }
    });
  }
  for (auto& worker : workers) worker.get();
}

}  // namespace workbook
