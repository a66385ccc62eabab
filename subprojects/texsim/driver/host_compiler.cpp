#include "host_compiler.h"

#include <unistd.h>

#include <algorithm>

#include "blame.h"
#include "config.h"
#include "places.h"
#include "system.h"

namespace texsim {
namespace {

#ifdef __clang__
constexpr bool is_clang = true;
#else
constexpr bool is_clang = false;
#endif

// With these GCC takes any load for one that can throw, so it keeps those whose value is not used,
// and it does not move one below the test that decides whether it is used.
constexpr std::array keep_loads = {"non-call-exceptions", "no-delete-dead-exceptions",
                                   "no-trapping-math", "no-tree-sink"};

// src/hooks.cpp receives the calls that these put before each load and store, and src/lines.cpp
// finds their lines.
Arguments instrumentation(const Options& options) {
  Arguments command = {"-fsanitize=thread",   "-fno-omit-frame-pointer",    "-fno-plt",
                       "-fno-builtin-memcpy", "-fno-builtin-memmove",       "-fno-builtin-memset",
                       "-gdwarf-4",           options.debug ? "-g2" : "-g1"};
  if (is_clang)
    return command + Arguments{"-fno-sanitize-thread-func-entry-exit", "-Xclang", "-mllvm",
                               "-Xclang", "-tsan-instrument-read-before-write"};
  for (const char* option : keep_loads) {
    if (options.optimisation != "0") command.push_back(std::string("-f") + option);
  }
  // GCC does not instrument a struct that goes straight from memory into a call, or from a call
  // into memory. Without elision it is copied on the way.
  return command + Arguments{"--param=tsan-instrument-func-entry-exit=0", "-fno-elide-constructors",
                             "-Wno-tsan"};
}

Arguments sanitizers() {
  if (std::string_view(config::sanitizers) == "none") return {};
  return {std::string("-fsanitize=") + config::sanitizers};
}

Arguments compiler_for(Input::Kind kind, const Options& options) {
  Arguments command = {config::compiler, "-pipe", "-O" + options.optimisation,
                       options.debug ? "-g" : "-g0"};
  if (kind == Input::c) return command + options.for_every_step;
  command = command + (options.checks_memory ? instrumentation(options) : sanitizers());
  // texsim's headers need C++14, and the front end holds the program to its own standard.
  command.push_back("-std=" +
                    (is_one_of(options.standard, {"c++03", "c++11"}) ? "c++14" : options.standard));
  if (options.standard < "c++17") command.emplace_back("-Wno-c++17-extensions");
  if (!is_clang) command.emplace_back("-fdiagnostics-column-unit=byte");
  if (!options.fuses || options.device_debug) command.emplace_back("-ffp-contract=off");
  // A GPU wraps integers round, faults at a misaligned access, and saturates a float that does not
  // fit an integer. The runtime supplies the sanitizers' handlers.
  if (kind == Input::cuda)
    command = command + Arguments{"-fwrapv", "-fno-strict-aliasing", "-Wuninitialized",
                                  "-Wreturn-type", "-fsanitize=alignment,float-cast-overflow"};
  if (kind == Input::cuda && options.checks_memory)
    command.emplace_back(is_clang ? "-fsanitize=array-bounds" : "-fsanitize=bounds-strict");
  return command + options.for_every_step;
}

// GCC takes the .gch beside this header in its place. After an `optimize` attribute it goes back to
// the -f options that the header was made with, so those are part of the name.
std::string precompiled(const Options& options) {
  std::string name = "prelude-" + options.standard + "-O" + options.optimisation +
                     (options.debug ? "-g" : "") + (options.fuses ? "" : "-unfused") +
                     (options.checks_memory ? "" : "-unchecked");
  for (const std::string& option : options.for_every_step) {
    if (starts_with_one_of(option, {"-f", "-m", "-O"}) && !option.starts_with("-fdiagnostics"))
      name += option;
  }
  return places().home + "/" + name + ".h";
}

Arguments compiler_to(const std::string& object, Input::Kind kind, const Options& options) {
  return compiler_for(kind, options) +
         (options.syntax_only ? Arguments{"-fsyntax-only"} : Arguments{"-c", "-o", object});
}

}  // namespace

Arguments preprocessor_for(Input::Kind kind, const Options& options, const Arguments& prelude) {
  Arguments command = compiler_for(kind, options) + prelude + options.for_preprocessor;
  if (kind == Input::cuda) command.emplace_back("-D__CUDACC__");
  // The first asks for that sanitizer's library, and the second would rename memcpy and the like.
  if (options.checks_memory)
    command = command + Arguments{"-U__SANITIZE_THREAD__", "-U_FORTIFY_SOURCE"};
  command = command + Arguments{"-isystem", places().include};
  if (options.judge != Options::nvcc) return command;
  const std::string cccl = places().home + "/cccl";
  return command + Arguments{"-isystem", cccl + "/wrappers", "-isystem", cccl + "/toolkit"};
}

Arguments precompiled_prelude(const Options& options) {
  const std::string header = precompiled(options);
  if (access((header + ".gch").c_str(), R_OK) != 0) return {};
  return {"-fpch-preprocess", "-include", header};
}

// nvcc optimises device code whatever -O says, and fuses a * b + c into one operation with one
// rounding. Coordinates depend on that in their last bit, so the host compiler must do the same.
std::string device_attributes(const Options& options) {
  std::string attributes;
  if (!is_clang && options.optimisation < "2" && !options.device_debug) {  // GCC fuses only at -O2.
    attributes = R"( __attribute__((optimize("O2", "wrapv", "no-strict-aliasing")";
    for (const char* option : keep_loads) {
      if (options.checks_memory) attributes += std::string(", \"") + option + '"';
    }
    if (!options.fuses) attributes += R"(, "fp-contract=off")";
    attributes += R"(, "no-omit-frame-pointer", "no-optimize-sibling-calls"))) )";
  }
#ifdef __x86_64__  // Second, because in GCC 14 `optimize` undoes a `target` before it.
  if (__builtin_cpu_supports("fma")) attributes += " __attribute__((target(\"fma\"))) ";
#endif
  return attributes;
}

// GCC's preprocessed text names its precompiled header.
Outcome compile_preprocessed(Input::Kind kind, const Options& options, const std::string& file,
                             bool, const std::string& object) {
  return run(compiler_to(object, kind, options) +
             Arguments{is_clang ? "-ferror-limit=0" : "-fmax-errors=0", file});
}

Outcome compile_c(const Input& input, const Options& options, const std::string& object) {
  return run(compiler_to(object, Input::c, options) + options.for_preprocessor +
             options.for_dependencies + Arguments{"-x", "c", input.text});
}

Outcome link(const Arguments& inputs, const Options& options) {
  Arguments command = Arguments{config::compiler} + sanitizers() + options.for_every_step + inputs;
  for (const char* name : wrapped_functions) command.push_back(std::string("-Wl,--wrap=") + name);
  return blame_link(run(command + Arguments{places().home + "/libtexsim.so", "-Xlinker", "-rpath",
                                            "-Xlinker", places().home, "-o",
                                            options.output.empty() ? "a.out" : options.output}));
}

Outcome list_dependencies(const Options& options) {
  Outcome rules;
  for (const Input& input : options.inputs) {
    if (input.kind == Input::for_linker) continue;
    Outcome own =
        run(preprocessor_for(input.kind, options, {}) + options.for_dependencies +
            (input.kind == Input::cuda ? Arguments{"-include", "texsim/prelude.h"} : Arguments{}) +
            Arguments{"-w", "-x", input.kind == Input::c ? "c" : "c++", input.text});
    if (!own.ok()) return own;
    rules.messages += own.messages;
  }
  return rules;
}

Outcome link_device_code(const Options& options) {
  return run({config::compiler, "-c", "-x", "c++", "/dev/null", "-o",
              options.output.empty() ? "a_dlink.o" : options.output});
}

Outcome precompile(const Options& options) {
  const std::string header = precompiled(options);
  write_file(header, "#include <texsim/prelude_with_containers.h>\n");
  return run(preprocessor_for(Input::cuda, options, {}) +
             Arguments{"-x", "c++-header", header, "-o", options.output});
}

Arguments cuda_front_end(Side side, const Options& options) {
  // Clang's own wrappers of <algorithm> and the like would allow what nvcc does not.
  return Arguments{config::clang,
                   "-x",
                   "cuda",
                   "-std=" + options.standard,
                   "-nocudainc",
                   "-nocudalib",
                   "--cuda-path=/none",
                   "--cuda-gpu-arch=sm_70",
                   "-nobuiltininc",
                   "-idirafter",
                   config::clang_include_dir,
                   "-w",
                   "-Wno-c++11-narrowing",
                   "-ferror-limit=0",
                   "-isystem",
                   places().include,
                   "-include",
                   "texsim/front_end.h"} +
         (options.dialect.relaxed_constexpr
              ? Arguments{"-D__CUDACC_RELAXED_CONSTEXPR__"}
              : Arguments{"-Xclang", "-fno-cuda-host-device-constexpr"}) +
         (side == Side::host ? Arguments{"--cuda-host-only"}
                             : Arguments{"--cuda-device-only", "-O0", "-S"});
}

// Reads declarations such as `.shared .align 4 .b8 tile[1024];`.
DeviceSizes device_sizes(const std::string& llvm_file) {
  const Outcome ptx =
      run({config::clang, "--target=nvptx64-nvidia-cuda", "-w", "-S", llvm_file, "-o", "-"});
  if (!ptx.ok()) throw std::runtime_error(ptx.messages);
  DeviceSizes sizes;
  size_t shared_bytes = 0;
  for (const std::string& line : split(ptx.messages, "\n")) {
    if (mentions(line, {".entry ", ".func "})) shared_bytes = 0;
    const size_t bracket = line.find('[', line.find(" .b8 "));
    if (bracket == std::string::npos) continue;
    const size_t bytes = std::strtoull(&line[bracket + 1], nullptr, 10);
    if (mentions(line, {".const "})) sizes.constant_bytes += bytes;
    if (mentions(line, {".shared "})) shared_bytes = bytes + (line[0] == '\t' ? shared_bytes : 0);
    sizes.shared_bytes = std::max(sizes.shared_bytes, shared_bytes);
  }
  return sizes;
}

}  // namespace texsim
