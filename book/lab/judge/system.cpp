// What the judge asks of Linux, for a browser: one process at a time, and no GPU.
#include "backend.h"
#include "driver/llvm_code.h"
#include "lock.h"
#include "process.h"
#include "spawn.h"
#include "symbols.h"

namespace workbook {

// Memory is limited by the linker, and there are no threads.
Outcome run(const Command& command, const std::stop_token&) {
  const Limits limits = command.limits.value_or(Limits{});
  auto [ending, output, messages] =
      texsim::host::run(command.words, command.directory, limits.seconds, limits.output_bytes);
  constexpr Outcome::End ends[] = {Outcome::exited, Outcome::signalled, Outcome::out_of_time,
                                   Outcome::too_much_output};
  return {ends[static_cast<int>(ending.end)], ending.code, std::move(output), std::move(messages)};
}

void in_parallel(size_t count, const std::function<void(size_t)>& work) {
  for (size_t i = 0; i < count; ++i) work(i);
}

FileLock::FileLock(const std::vector<fs::path>&, const std::stop_token&, const char*) {}

const Gpu& gpu() {
  static const Gpu none;
  return none;
}

std::string describe(Backend) { return "texsim, in the browser"; }

// An object file is LLVM's text here, and a program has its own beside it.
std::vector<Symbol> symbols_of(const fs::path& file) {
  const texsim::LlvmCode code(
      read_file(file.extension() == ".o" ? file.string() : file.string() + ".ll"));
  std::vector<Symbol> symbols;
  symbols.reserve(code.functions.size());
  for (const texsim::LlvmFunction& function : code.functions)
    symbols.push_back(
        {function.name, false, true, !function.lines[0].starts_with("define internal")});
  for (const std::string& line : code.others) {
    const bool is_function = line.starts_with("declare ");
    if (is_function || (line.starts_with('@') && texsim::mentions(line, {" = external "})))
      symbols.push_back({texsim::first_name(line), true, is_function, true});
  }
  return symbols;
}

}  // namespace workbook

// The judge links each snapshot's `kit` to the build folder. Every process here has that already.
extern "C" int symlink(const char*, const char*) { return 0; }
extern "C" int gettid() { return 0; }
