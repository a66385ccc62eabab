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
#include "host_compiler.h"
#include "system.h"

namespace texsim {
namespace {

const char* const usage = R"(usage: texsimcc [OPTION]... FILE... [-o PROGRAM]

Builds .cu, .cpp and .c files into a program that runs on the CPU. The options are nvcc's:
  -c -dc -dlink -o -x -std= -O -g -G -rdc= -arch= -gencode -fmad= -I -D -U -include -isystem -L -l
  -M -MM -MD -MF -MT -w -Werror -Xcompiler -Xlinker --extended-lambda --expt-relaxed-constexpr
Those that only shape GPU machine code, such as -lineinfo, have no effect. --use_fast_math, -ftz,
-prec-div, -prec-sqrt and -ccbin get a note on what differs. texsimcc adds:
  --front-end=skip     Build without asking a CUDA compiler whether the program is CUDA.
  --front-end=only     Only ask that.
  --cuda-compiler=C    Which one to ask: nvcc, clang or none. The default is the first found.
  --syntax-only        Only translate and compile, with no front end and no output.
  --no-memory-checks   Leave loads and stores unchecked.

Exit status: 0 built, 1 the program is wrong, 3 texsim does not cover something in it,
4 texsimcc or the machine failed.

When the program runs, TEXSIM_STRICT=1 makes any finding fail it, and TEXSIM_MUTE=RULE,... mutes rules.
)";

// Build scripts look for the line with the release.
const char* const version =
    R"(texsimcc, which runs CUDA texture programs on the CPU in place of nvcc
Cuda compilation tools, release 13.0, V13.0.0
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

Outcome print(const std::string& text, const std::string& path = {}) {
  if (path.empty()) return {std::fputs(text.c_str(), stdout) >= 0 ? Status::built : Status::failed};
  write_file(path, text);
  return {};
}

Outcome carry_out(const Options& options) {
  switch (options.goal) {
    case Options::usage:
      return print(usage);
    case Options::version:
      return print(version);
    case Options::precompiled_header:
      return precompile(options);
    case Options::device_link:
      return link_device_code(options);
    case Options::dependencies: {
      const Outcome rules = list_dependencies(options);
      return rules.ok() ? print(rules.messages, options.output) : rules;
    }
    default:
      return build(options);
  }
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
    Outcome done = carry_out(options);
    if (options.warns) done.messages.insert(0, options.notes);
    if (!options.warns && done.ok()) done.messages.clear();
    return done;
  });
  std::fputs(outcome.messages.c_str(), stderr);
  return static_cast<int>(outcome.status);
}
