// texsimcc stands in for nvcc: it preprocesses each file with the host compiler, translates the
// CUDA in it, compiles the result, and links with libtexsim. A CUDA front end reads each file too.
#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <functional>
#include <thread>

#include "compilation.h"
#include "front_end.h"
#include "system.h"

namespace texsim {
namespace {

const char* const usage = R"(usage: texsimcc [OPTION]... FILE... [-o PROGRAM]

Builds .cu, .cpp and .c files into a program that runs on the CPU. The options are nvcc's:
  -c -dc -o -x cu -std= -O -g -G -rdc=true -I -D -U -include -isystem -MD -MF -MT -L -l -w
  -Xcompiler -Xlinker --extended-lambda --expt-relaxed-constexpr
Those that shape GPU machine code, such as -arch and -lineinfo, have no effect. texsimcc adds:
  --front-end=skip     Build without asking a CUDA compiler whether the program is CUDA.
  --front-end=only     Only ask that.
  --cuda-compiler=C    Which one to ask: nvcc, clang or none. The default is the first found.
  --syntax-only        Only translate and compile, with no front end and no output.
  --no-memory-checks   Leave loads and stores unchecked.

Exit status: 0 built, 1 the program is wrong, 3 texsim does not cover something in it,
4 texsimcc or the machine failed.
)";

using Job = std::function<Outcome()>;

Outcome attempt(const Job& job) {
  try {
    return job();
  } catch (const std::exception& error) {
    return {dynamic_cast<const NotCovered*>(&error) ? Status::not_covered : Status::failed,
            std::string("texsimcc: error: ") + error.what() + "\n"};
  }
}

std::vector<Outcome> side_by_side(const std::vector<Job>& jobs) {
  std::vector<Outcome> outcomes(jobs.size());
  std::atomic<size_t> taken = 0;
  const auto work = [&] {
    for (size_t n = taken++; n < jobs.size(); n = taken++) outcomes[n] = attempt(jobs[n]);
  };
  std::vector<std::thread> helpers;
  while (helpers.size() + 1 < std::min<size_t>(jobs.size(), std::thread::hardware_concurrency()))
    helpers.emplace_back(work);
  work();
  for (std::thread& helper : helpers) helper.join();
  return outcomes;
}

// A program with a mistake is wrong, whatever else it uses.
int weight(Status status) {
  return status == Status::wrong ? 2 : status == Status::not_covered ? 1 : static_cast<int>(status);
}

Outcome together(const Outcome& a, const Outcome& b) {
  return {weight(a.status) < weight(b.status) ? b.status : a.status, a.messages + b.messages};
}

Outcome build(const Options& options) {
  if (options.inputs.empty()) throw std::runtime_error("no input files; try --help");
  const TemporaryDirectory folder;
  const bool links = options.goal == Options::program && !options.syntax_only;
  Arguments for_linker;
  std::vector<Job> checks;
  std::vector<Job> compilations;
  for (const Input& input : options.inputs) {
    const std::string scratch = folder.path() + "/" + std::to_string(for_linker.size());
    const std::string name = input.text.substr(input.text.rfind('/') + 1);
    const std::string object = name.substr(0, name.rfind('.')) + ".o";
    for_linker.push_back(input.kind == Input::for_linker ? input.text
                         : links                         ? (scratch + "-").append(object)
                         : options.output.empty()        ? object
                                                         : options.output);
    if (input.kind == Input::cuda && options.checks_cuda)
      checks.emplace_back(
          [&, scratch] { return check_with_front_end(input, options, scratch + "f"); });
    if (input.kind != Input::for_linker && options.builds)
      compilations.emplace_back(
          [&, scratch, to = for_linker.back()] { return compile(input, options, scratch, to); });
  }
  if (options.goal == Options::object && compilations.size() > 1 && !options.output.empty())
    throw std::runtime_error("-c with -o takes one source file");

  std::vector<Job> jobs = checks;
  jobs.insert(jobs.end(), compilations.begin(), compilations.end());
  const std::vector<Outcome> outcomes = side_by_side(jobs);
  Outcome checked;
  Outcome compiled;
  for (size_t n = 0; n < jobs.size(); ++n) {
    Outcome& part = n < checks.size() ? checked : compiled;
    part = together(part, outcomes[n]);
  }
  if (!checked.ok() && options.builds && !links && !options.output.empty())
    std::remove(options.output.c_str());
  // Both explain the same mistake, and one explanation is enough.
  if (weight(checked.status) > weight(compiled.status)) return checked;
  if (!compiled.ok() || !links || !options.builds) return compiled;
  return together(compiled, link(for_linker, options));
}

}  // namespace
}  // namespace texsim

int main(int argc, char** argv) {
  using namespace texsim;
  // Ctrl-C stops the host compiler, and this process lives on to remove its temporary files.
  std::signal(SIGINT, [](int) {});
  setenv("LANGUAGE", "en", 1);  // The compilers' messages are read here.
  const Outcome outcome = attempt([&] {
    const Options options = parse_options({argv + 1, argv + argc});
    if (options.goal == Options::usage)
      return Outcome{std::fputs(usage, stdout) >= 0 ? Status::built : Status::failed};
    return options.goal == Options::precompiled_header ? precompile(options) : build(options);
  });
  std::fputs(outcome.messages.c_str(), stderr);
  return static_cast<int>(outcome.status);
}
