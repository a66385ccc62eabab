#include "front_end.h"

#include <filesystem>
#include <thread>

#include "config.h"
#include "system.h"

namespace texsim {
namespace {

Outcome run_nvcc(const Arguments& phase, const Input& input, const Options& options,
                 const std::string& scratch) {
  Arguments command =
      Arguments{config::nvcc,
                "-arch=sm_" + std::to_string(std::max(std::stoi(options.architecture) / 10, 75)),
                "-std=" + options.standard} +
      options.for_nvcc + phase;
  if (input.kind == Input::cuda) command = command + Arguments{"-x", "cu"};
  if (options.dialect.relocatable) command.emplace_back("-rdc=true");
  if (options.dialect.extended_lambda) command.emplace_back("--extended-lambda");
  if (options.dialect.relaxed_constexpr) command.emplace_back("--expt-relaxed-constexpr");
  for (const std::string& option : options.for_every_step) {
    if (starts_with_one_of(option, {"-fopenmp", "-D", "-I"}))
      command.push_back("-Xcompiler=" + option);
  }
  Outcome outcome =
      run(command + options.for_preprocessor + Arguments{input.text, "-o", scratch + ".nvcc"});
  if (!outcome.ok() && mentions(outcome.messages, {"nvcc fatal", "-allow-unsupported-compiler"}))
    outcome.status = Status::failed;
  return outcome;
}

// nvcc has no option to run only its pass over the host's side, so that is taken from its list of
// steps: a preprocessor and cudafe++. Empty for a version in which the device's pass comes first.
Arguments host_pass(const Input& input, const Options& options, const std::string& scratch) {
  std::filesystem::create_directory(scratch);
  const Outcome list =
      run_nvcc({"-cuda", "--dryrun", "--keep", "--keep-dir", scratch}, input, options, scratch);
  std::string path;
  std::string previous;
  for (const std::string& line : split(list.messages, "\n")) {
    if (!line.starts_with("#$ ")) continue;
    const std::string step = line.substr(3);
    if (step.starts_with("PATH=")) path = step;
    if (step.starts_with("cudafe++ ") && mentions(step, {"--gen_module_id_file"}) && !path.empty())
      return {"/usr/bin/env", path, "/bin/sh", "-c", previous.append(" && ").append(step)};
    previous = step;
  }
  return {};
}

// nvcc only warns of two things that ruin a kernel. A store to a __constant__ becomes a trap. A
// call to host code from a __host__ __device__ function is dropped, and there the warning is the
// same whether or not a kernel makes the call.
Outcome read_warnings(const std::string& warnings) {
  for (const std::string& line : split(warnings, "\n")) {
    if (mentions(line, {"points to constant memory space"})) return {Status::wrong, line + "\n"};
    if (mentions(line, {"#20011-D", "#20013-D", "#20014-D", "#20015-D"}))
      return {Status::not_covered,
              line +
                  "\ntexsimcc: error: texsim does not cover a __host__ __device__ function that "
                  "calls host code; make it __host__ alone, or make what it calls __device__\n"};
  }
  return {};
}

}  // namespace

Outcome compile_with_nvcc(const Input& input, const Options& options, const std::string& scratch) {
  return run_nvcc({"-c"}, input, options, scratch);
}

Outcome check_with_front_end(const Input& input, const Options& options,
                             const std::string& scratch) {
  if (options.judge == Options::clang) return check_with_clang(input, options, scratch);
  if (options.judge == Options::nobody)
    return {Status::not_covered,
            "texsimcc: error: texsim does not cover checking that a program is CUDA with neither "
            "nvcc nor clang++; install one and set the build up again\n"};
  // Each of nvcc's two passes finds errors that the other does not, and its assembler a few more.
  const Arguments host_command = host_pass(input, options, scratch);
  bool host_passes = false;
  std::jthread host([&] {
    try {
      host_passes = host_command.empty() || run(host_command).ok();
    } catch (const std::exception&) {
      host_passes = false;
    }
  });
  Outcome device = run_nvcc({host_command.empty() ? "-cuda" : "-cubin"}, input, options, scratch);
  host.join();
  if (!device.ok()) return device;
  // Only nvcc itself can tell a wrong program from a step that was not copied right.
  Outcome outcome = host_passes ? device : run_nvcc({"-cuda"}, input, options, scratch);
  return outcome.ok() ? read_warnings(outcome.messages) : outcome;
}

}  // namespace texsim
