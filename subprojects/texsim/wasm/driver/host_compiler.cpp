// Clang as WebAssembly cannot start its own compiler, so these are the commands of `clang -cc1`. An
// object file is LLVM's text, which becomes machine code when the program is linked.
#include "host_compiler.h"

#include <filesystem>

#include "blame.h"
#include "config.h"
#include "llvm_code.h"
#include "places.h"
#include "system.h"

namespace texsim {
namespace {

const std::string target = "wasm32-unknown-emscripten", gpu_target = "nvptx-nvidia-cuda";

Arguments clang(const char* words) {
  return Arguments{config::clang} +
         split("clang -cc1 -fno-temp-file -disable-free -disable-llvm-verifier", " ") +
         split(words, " ");
}

// WebKit loses some exceptions of the legacy kind.
Arguments for_wasm() {
  return clang(
             "-target-cpu generic -target-feature +exception-handling -exception-model=wasm -mllvm "
             "-wasm-enable-eh -mllvm -wasm-use-legacy-eh=false -triple") +
         Arguments{target};
}

Arguments language(const Options& options) {
  return split(
             "-fgnuc-version=4.2.1 -fcxx-exceptions -fexceptions -ferror-limit 0 -fno-validate-pch "
             "-internal-isystem /usr/include/c++/v1 -internal-isystem /usr/include/compat "
             "-internal-isystem /usr/lib/clang/include -internal-isystem /usr/include -isystem",
             " ") +
         Arguments{places().include, "-std=" + options.standard};
}

Arguments compiler_for(Input::Kind kind, const Options& options) {
  Arguments command = for_wasm() + language(options) +
                      split(
                          "-fvisibility=hidden -fno-threadsafe-statics -mconstructor-aliases "
                          "-fdebug-compilation-dir=. -debug-info-kind=line-tables-only",
                          " ");
  command = command + Arguments{"-O" + options.optimisation,
                                options.fuses ? "-ffp-contract=on" : "-ffp-contract=off"};
  std::string sanitizers = kind == Input::cuda ? "alignment,float-cast-overflow" : "";
  if (kind == Input::cuda && options.checks_memory) sanitizers += ",array-bounds";
  if (kind == Input::cuda)
    command = command + Arguments{"-fwrapv", "-relaxed-aliasing", "-Wuninitialized",
                                  "-fsanitize=" + sanitizers, "-fsanitize-recover=" + sanitizers};
  if (options.checks_memory)
    command = command + split(
                            "-fsanitize=thread -mllvm -tsan-instrument-func-entry-exit=0 -mllvm "
                            "-tsan-handle-cxx-exceptions=0 -mllvm "
                            "-tsan-instrument-read-before-write -fno-builtin-memcpy "
                            "-fno-builtin-memmove -fno-builtin-memset",
                            " ");
  for (const std::string& option : options.for_every_step) {
    // This library has its own name for checked containers.
    command.push_back(option == "-D_GLIBCXX_ASSERTIONS"
                          ? "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"
                          : option);
  }
  return command;
}

// The files that are made ahead of time serve these options alone.
std::string precompiled(const char* what, const Options& options) {
  std::string name =
      places().home + "/" + what + "-" + options.standard + "-O" + options.optimisation;
  for (const std::string& option : options.for_every_step) name += option;
  return name + (options.checks_memory ? "" : "-unchecked") +
         (options.dialect.relaxed_constexpr ? "-relaxed" : "");
}

Arguments front_end_for(Side side, const Options& options) {
  const Arguments sides = side == Side::host
                              ? Arguments{"-triple", target, "-aux-triple", gpu_target}
                              : Arguments{"-triple",          gpu_target,    "-aux-triple", target,
                                          "-fcuda-is-device", "-target-cpu", "sm_70"};
  return clang("-x cuda -fforce-enable-int128 -w -Wno-c++11-narrowing") + sides +
         language(options) +
         Arguments{options.dialect.relaxed_constexpr ? "-D__CUDACC_RELAXED_CONSTEXPR__"
                                                     : "-fno-cuda-host-device-constexpr"};
}

const char* name_of(Side side) { return side == Side::host ? "host" : "device"; }

// What texsimcc made has to compile, so a failure is its own.
void compile_code(const LlvmCode& code, const char* goal, const std::string& output) {
  write_file(output + ".ll", code.text());
  // The calls that are added within a catch lack the mark without which LLVM would drop them.
  const Outcome outcome =
      run(for_wasm() + Arguments{"-mllvm", "-disable-cleanups", "-w", "-O0", goal, "-x", "ir",
                                 output + ".ll", "-o", output});
  if (!outcome.ok()) throw std::runtime_error(outcome.messages);
}

// In the words of GNU's linker, which blame.cpp and its callers read.
Outcome reworded(const Outcome& outcome) {
  std::string text;
  for (const std::string& line : split(outcome.messages, "\n")) {
    const std::string missing = "undefined symbol: ";
    const size_t at = line.find(missing);
    text += at == line.npos ? line + "\n"
                            : line.substr(0, at) + "undefined reference to `" +
                                  line.substr(at + missing.size()) + "'\n";
  }
  return {outcome.status, text};
}

}  // namespace

Arguments preprocessor_for(Input::Kind kind, const Options& options, const Arguments& prelude) {
  return compiler_for(kind, options) + prelude + options.for_preprocessor +
         (kind == Input::cuda ? Arguments{"-D__CUDACC__"} : Arguments{});
}

// Clang's preprocessor cannot read a precompiled header. With the macros alone, which include the
// guards of the library's headers, it leaves out just what that header has.
Arguments precompiled_prelude(const Options& options) {
  const std::string macros = precompiled("macros", options);
  if (!std::filesystem::exists(macros)) return {};
  return {"-imacros", macros, "-imacros", "texsim/prelude_with_containers.h"};
}

std::string device_attributes(const Options&) { return " __attribute__((hot)) "; }

// A caret would point into the translated line, which the author has never seen.
Outcome compile_preprocessed(Input::Kind kind, const Options& options, const std::string& file,
                             bool has_precompiled, const std::string& object) {
  Outcome outcome = run(
      compiler_for(kind, options) +
      (has_precompiled ? Arguments{"-include-pch", precompiled("prelude", options)} : Arguments{}) +
      Arguments{"-Wno-gnu-line-marker", "-fno-caret-diagnostics", "-emit-llvm", "-x", "c++", file,
                "-o", object});
  if (!outcome.ok()) return outcome;
  LlvmCode code(read_file(object));
  add_places(code);
  add_ticks(code);
  fuse_on_device(code);
  set_linkage(code);
  if (mark_pauses(code)) {
    compile_code(code, "-emit-llvm", file);
    code = LlvmCode(read_file(file));
    make_coroutines(code);
  }
  write_file(object, code.text());
  return outcome;
}

// PROGRAM.ll gets the code of all the program's own files, for whoever wants to see its symbols.
Outcome link(const Arguments& inputs, const Options& options) {
  const std::string program = options.output.empty() ? "a.out" : options.output;
  std::set<std::string> wrapped(wrapped_functions.begin(), wrapped_functions.end());
  wrapped.insert({"exit", "pthread_create"});
  Arguments objects, libraries;
  for (const std::string& input : inputs) {
    if (!input.starts_with('-')) objects.push_back(input);
    for (const std::string& option : split(input.starts_with("-Wl,") ? input.substr(4) : "", ",")) {
      if (option.starts_with("--wrap=")) wrapped.insert(option.substr(7));
      if (!option.starts_with('-') || option == "--allow-undefined") libraries.push_back(option);
    }
  }
  const TemporaryDirectory folder;
  std::vector<LlvmCode> units;
  units.reserve(objects.size());
  for (const std::string& object : objects) units.emplace_back(read_file(object));
  std::string all;
  for (size_t i = 0; i < objects.size(); ++i) {
    LlvmCode& code = units[i];
    pass_by_position(code, units);
    wrap_calls(code, wrapped);
    all += code.text();
    objects[i] = folder.path() + "/" + std::filesystem::path(objects[i]).filename().string();
    compile_code(code, "-emit-obj", objects[i]);
  }
  write_file(program + ".ll", all);
  return blame_link(
      reworded(run(Arguments{config::clang, "wasm-ld", places().home + "/start.o"} + objects +
                   libraries + Arguments{"@" + places().home + "/link.options", "-o", program})));
}

Outcome precompile(const Options& options) {
  // Most programs use these templates, which need then not be instantiated each time.
  const std::string containers = R"(
#include <stdexcept>
#include <string>
#include <vector>
namespace texsim {
template <class T> void instantiate(std::vector<T> values) {
  values = std::vector<T>(1), values = std::vector<T>(1, T{}), values = {T{}};
  values.push_back(values[0]);
}
inline void instantiate(std::string text) {
  instantiate<float>({}), instantiate<int>({}), instantiate<unsigned char>({});
  throw std::runtime_error(std::string(text.c_str()) + "" + std::to_string(1) + text);
}
})";
  const std::string prelude = places().home + "/prelude.h", cuda = places().home + "/front_end.h";
  write_file(prelude, "#include <texsim/prelude_with_containers.h>" + containers);
  write_file(cuda, "#include <texsim/front_end.h>" + containers);
  const std::string macros = precompiled("macros", options);
  const Arguments compiler =
      preprocessor_for(Input::cuda, options, {}) + Arguments{"-x", "c++-header", prelude, "-o"};
  std::vector<Arguments> commands = {
      compiler + Arguments{macros, "-E", "-dM"},
      compiler +
          Arguments{precompiled("prelude", options), "-emit-pch", "-fpch-instantiate-templates"}};
  for (const Side side : {Side::host, Side::device})
    commands.push_back(front_end_for(side, options) +
                       Arguments{"-emit-pch", "-fpch-instantiate-templates", cuda, "-o",
                                 precompiled(name_of(side), options)});
  for (const Arguments& command : commands) {
    if (Outcome outcome = run(command); !outcome.ok()) return outcome;
  }
  // texsim's own headers are read again, since most have no guard but #pragma once.
  std::string kept = "#pragma clang system_header\n";
  for (const std::string& line : split(read_file(macros), "\n")) {
    if (!line.starts_with("#define __CUDA_RUNTIME")) kept += line + "\n";
  }
  write_file(macros, kept);
  return {};
}

Arguments cuda_front_end(Side side, const Options& options) {
  const std::string header = precompiled(name_of(side), options);
  return front_end_for(side, options) + (std::filesystem::exists(header)
                                             ? Arguments{"-include-pch", header}
                                             : Arguments{"-include", "texsim/front_end.h"});
}

// This Clang makes no PTX, so the constants are laid out for WebAssembly. texsim holds a kernel to
// its limit of shared memory when it is launched.
DeviceSizes device_sizes(const std::string& llvm_file) {
  LlvmCode constants("");
  for (std::string& line : LlvmCode(read_file(llvm_file)).others) {
    const std::string space = "addrspace(4) externally_initialized ";
    const size_t at = line.find(space);
    if (at != line.npos) line.erase(at, space.size());
    if (at != line.npos || line.starts_with('%')) constants.others.push_back(line);
  }
  compile_code(constants, "-S", llvm_file + ".s");
  DeviceSizes sizes;
  for (const std::string& line : split(read_file(llvm_file + ".s"), "\n")) {
    if (line.starts_with("\t.size\t"))
      sizes.constant_bytes += std::stoul(line.substr(line.rfind(' ')));
  }
  return sizes;
}

Outcome compile_c(const Input&, const Options&, const std::string&) {
  throw NotCovered("C files in a browser");
}
Outcome list_dependencies(const Options&) { throw NotCovered("-M in a browser"); }
Outcome link_device_code(const Options&) { throw NotCovered("-dlink in a browser"); }

}  // namespace texsim
