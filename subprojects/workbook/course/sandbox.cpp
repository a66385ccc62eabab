#include "sandbox.h"

#include <fmt/format.h>
#include <sys/prctl.h>

#include <cstdlib>
#include <set>

#include "build.h"
#include "syscall_filter.h"
#include "text.h"

namespace workbook::course {
namespace {

const fs::path inside = "/submission";
constexpr size_t compiler_scratch_bytes = size_t{512} << 20;
constexpr size_t program_scratch_bytes = size_t{64} << 20;

void add(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

Words scratch(const fs::path& place, size_t bytes) {
  return {"--size", std::to_string(bytes), "--tmpfs", place};
}

// bubblewrap itself starts with no more than these, because the program can read its environment.
Words bare_environment() {
  Words words = {"env", "-i", "CCACHE_DISABLE=1"};
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER",
                           "NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    if (const char* value = std::getenv(name)) words.push_back(fmt::format("{}={}", name, value));
  }
  return words;
}

Words gpu_devices() {
  Words words;
  for (const auto& device : fs::directory_iterator("/dev")) {
    // WSL has /dev/dxg in place of NVIDIA's own.
    if (contains_match(device.path().filename(), "^(nvidia([0-9]+|ctl|-uvm|-caps)|dxg)$")) {
      add(words, {"--dev-bind", device.path(), device.path()});
    }
  }
  return words;
}

// A program may write files beside itself, and they vanish with the sandbox.
Words copy_of(const fs::path& folder) {
  Words words = scratch(inside, program_scratch_bytes);
  for (const auto& entry : fs::directory_iterator(folder)) {
    const fs::path place = inside / entry.path().filename();
    add(words, entry.is_symlink() ? Words{"--symlink", fs::read_symlink(entry), place}
                                  : Words{"--ro-bind", entry.path(), place});
  }
  return words;
}

[[noreturn]] void refuse(const std::string& why) {
  throw Error("Submissions cannot be isolated here, so none was graded.\n" + why +
              "\nOn a machine that is thrown away afterwards, such as an autograder's container,\n"
              "--no-sandbox does without. See book/src/grading.md.");
}

}  // namespace

Sandbox::Sandbox(Backend backend, std::vector<fs::path> secrets) : backend_(backend) {
  const auto bwrap = find_program("bwrap");
  if (!bwrap) refuse("bubblewrap is not installed: sudo apt-get install bubblewrap");
  secrets.insert(secrets.end(), {root(), build_dir()});
  if (const char* home = std::getenv("HOME")) secrets.emplace_back(home);
  for (fs::path& secret : secrets) secret = fs::weakly_canonical(secret);
  write_file(folder_.path() / "filter", syscall_filter(backend));
  // bubblewrap does not wait for its own child, and in a container nothing else may either.
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  // Without --new-session: the runner has made one, and measures and ends all that is in it.
  bwrap_ = {fs::absolute(*bwrap), "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"};
  add(bwrap_, {"--proc", "/proc", "--dev", "/dev"});
  if (backend == Backend::gpu) add(bwrap_, gpu_devices());
  prepare(backend, {&chapters().front()});
  mounts_ = toolchain_mounts(backend, secrets);
  try_out();
}

void Sandbox::enclose(const Chapter& chapter, Step step, Command& command) const {
  const bool compiling = step == Step::compile;
  Words words = bare_environment();
  add(words, command.environment);
  if (!compiling) add(words, {"/bin/sh", "-c", R"(exec "$@" 9<"$0")", folder_.path() / "filter"});
  add(words, bwrap_);
  add(words, scratch("/tmp", compiling ? compiler_scratch_bytes : program_scratch_bytes));
  if (compiling) {
    add(words, {"--bind", command.directory, inside, "--setenv", "TMPDIR", "/tmp"});
  } else {
    add(words, copy_of(command.directory));
    add(words, {"--seccomp", "9"});
  }
  add(words, mounts_.options);
  for (const std::string& backend : std::set{to_string(backend_), to_string(Backend::cpu)}) {
    for (const auto file : {built::check, built::exports, built::auditor}) {
      const fs::path place = build_dir() / file(chapter.id, backend);
      add(words, {"--ro-bind", place, place});
    }
  }
  for (const fs::path& place : mounts_.covers) add(words, {"--remount-ro", place});
  add(words, {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", inside, "--"});
  add(words, command.words);
  command.words = std::move(words);
  command.shell_status = true;
}

// A sandbox that lacks the compiler or the GPU would fail a whole class, and look like it worked.
void Sandbox::try_out() const {
  const Chapter& chapter = chapters().front();
  Command nothing{.words = {"true"}, .directory = folder_.path(), .limits = Limits{}};
  enclose(chapter, Step::run_main, nothing);
  if (const Outcome outcome = run(nothing); !outcome.ok()) {
    refuse("It takes bubblewrap 0.8 or later, and leave to make user namespaces:\n" +
           indent(outcome.output, 2));
  }
  Judging judging{.backend = backend_};
  judging.adapt = [&](Step step, Command& command) { enclose(chapter, step, command); };
  const Verdict verdict = judge_folder(chapter, chapter.starter(), judging);
  if (!shows_symptom(chapter, verdict)) {
    refuse(fmt::format("In the sandbox, the starter of {} does not show its symptom:\n{}",
                       chapter.id, indent(verdict.failure.text, 2)));
  }
}

}  // namespace workbook::course
