#include "compilation.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>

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

Arguments preprocessor_for(Input::Kind kind, const Options& options) {
  Arguments command = compiler_for(kind, options) + options.for_preprocessor;
  if (kind == Input::cuda) command.emplace_back("-D__CUDACC__");
  // The first asks for that sanitizer's library, and the second would rename memcpy and the like.
  if (options.checks_memory)
    command = command + Arguments{"-U__SANITIZE_THREAD__", "-U_FORTIFY_SOURCE"};
  command = command + Arguments{"-isystem", places().include};
  if (options.judge != Options::nvcc) return command;
  const std::string cccl = places().home + "/cccl";
  return command + Arguments{"-isystem", cccl + "/wrappers", "-isystem", cccl + "/toolkit"};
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

// The runtime's functions are those that its headers declare.
Names runtime_functions() {
  Names names;
  for (const char* header :
       {"cuda/copies", "cuda/device", "cuda/memory", "cuda/refused", "cuda/streams",
        "cuda/textures", "device/kernels", "driver/calls", "../cuda_gl_interop"}) {
    const std::string text = read_file(places().include + "/texsim/" + header + ".h");
    for (size_t at = 0; (at = text.find(" cu", at)) != text.npos;) {
      const size_t end = text.find_first_of(" ,;()<>*&\n", ++at);
      if (text[end] == '(') names.insert(text.substr(at, end - at));
    }
  }
  return names;
}

class Compilation {
 public:
  Compilation(const Input& input, const Options& options, const std::string& scratch,
              const std::string& object)
      : input_(input), options_(options), scratch_(scratch), object_(object) {}

  Outcome compile() {
    const Arguments compiler =
        compiler_for(input_.kind, options_) +
        (options_.syntax_only ? Arguments{"-fsyntax-only"} : Arguments{"-c", "-o", object_});
    if (input_.kind == Input::c)
      return run(compiler + options_.for_preprocessor + options_.for_dependencies +
                 Arguments{"-x", "c", input_.text});
    if (!(input_.kind == Input::cuda ? preprocess_cuda() && add_device_pass() : preprocess({})))
      return outcome_;
    mark_call_sites(*source_, runtime_functions());
    Dialect dialect = options_.dialect;
    dialect.device_attributes = device_attributes(options_);
    dialect.guards_locals = options_.checks_memory;
    if (input_.kind == Input::cuda) translate_cuda(*source_, dialect);
    if (!is_sound(*source_)) return outcome_;
    const std::string warnings = outcome_.messages;
    outcome_ = blame_compilation(compile_saturating(compiler, source_->edited()), input_, options_,
                                 scratch_);
    if (outcome_.ok()) outcome_.messages.insert(0, warnings);
    return outcome_;
  }

 private:
  Outcome compile_text(const Arguments& compiler, const std::string& text) const {
    write_file(scratch_ + ".ii", text);
    return run(compiler + Arguments{scratch_ + ".ii"});
  }

  // Only the host compiler knows where a float becomes an integer with no cast. Most files have no
  // such place, and are compiled once.
  Outcome compile_saturating(const Arguments& compiler, const std::string& text) const {
    Outcome first =
        compile_text(compiler + Arguments{is_clang ? "-ferror-limit=0" : "-fmax-errors=0"}, text);
    if (first.status != Status::wrong || !mentions(first.messages, {"float-conversion]"}))
      return first;
    const std::string plain = without_conversion_errors(text);
    Outcome second = compile_text(compiler, saturate_conversions(plain, first.messages));
    // Where the new text does not build, a conversion that overflows is refused when it happens.
    return second.status == Status::wrong ? compile_text(compiler, plain) : second;
  }

  bool step(const Arguments& command) {
    outcome_ = blame_compilation(run(command), input_, options_, scratch_);
    return outcome_.ok();
  }

  bool is_sound(const Source& source) {
    if (!source.errors().empty())
      outcome_ = {source.is_wrong() ? Status::wrong : Status::not_covered, source.errors()};
    return outcome_.ok();
  }

  bool preprocess(const Arguments& extra) {
    Arguments command = preprocessor_for(input_.kind, options_) + options_.for_dependencies;
    // The prelude must come before any -include of the user's.
    command.insert(command.begin() + 1, extra.begin(), extra.end());
    const auto given = [&](const char* option) { return std::ranges::count(command, option) != 0; };
    if (given("-MF") && !given("-MT"))
      command = command + Arguments{"-MQ", options_.output.empty() ? object_ : options_.output};
    if (!step(command + Arguments{"-E", "-dI", "-x", "c++", input_.text, "-o", scratch_ + ".ii"}))
      return false;
    source_ = std::make_unique<Source>(read_file(scratch_ + ".ii"));
    last_extra_ = extra;
    return true;
  }

  bool preprocess_cuda() {
    // The precompiled header is kept only if it hides no missing #include.
    if (const std::string header = precompiled(options_);
        access((header + ".gch").c_str(), R_OK) == 0) {
      if (!preprocess({"-fpch-preprocess", "-include", header})) return false;
      if (source_->includes("stdexcept") && source_->includes("string") &&
          source_->includes("vector"))
        return true;
    }
    return preprocess({"-include", "texsim/prelude.h"});
  }

  bool add_device_pass() {
    const auto asks = [](const std::string& file) {
      return mentions(read_file(file), {"__CUDA_ARCH__"});
    };
    if (std::ranges::none_of(source_->own_files(), asks)) return true;
    const std::unique_ptr<Source> host = std::move(source_);
    if (!preprocess(last_extra_ + Arguments{"-D__CUDA_ARCH__=" + options_.architecture}))
      return false;
    merge_device_pass(*host, *source_);
    source_ = std::make_unique<Source>(host->edited());
    return is_sound(*host);
  }

  const Input& input_;
  const Options& options_;
  const std::string& scratch_;
  const std::string& object_;
  Arguments last_extra_;
  std::unique_ptr<Source> source_;
  Outcome outcome_;
};

}  // namespace

Outcome compile(const Input& input, const Options& options, const std::string& scratch,
                const std::string& object) {
  return Compilation(input, options, scratch, object).compile();
}

Outcome link(const Arguments& inputs, const Options& options) {
  Arguments command = Arguments{config::compiler} + sanitizers() + options.for_every_step + inputs;
  for (const char* name : {"__ubsan_handle_type_mismatch_v1",
                           "__ubsan_handle_float_cast_overflow",
                           "__ubsan_handle_out_of_bounds",
                           "memcpy",
                           "memmove",
                           "memset",
                           "memcmp",
                           "fread",
                           "fwrite",
                           "malloc",
                           "calloc",
                           "realloc",
                           "free",
                           "_Znwm",
                           "_Znam",
                           "_ZdlPvm",
                           "_ZdaPv",
                           "sincos",
                           "sincosf",
                           "modf",
                           "modff",
                           "frexp",
                           "frexpf",
                           "remquo",
                           "remquof"})
    command.push_back(std::string("-Wl,--wrap=") + name);
  return blame_link(run(command + Arguments{places().home + "/libtexsim.so", "-Xlinker", "-rpath",
                                            "-Xlinker", places().home, "-o",
                                            options.output.empty() ? "a.out" : options.output}));
}

Outcome list_dependencies(const Options& options) {
  Outcome rules;
  for (const Input& input : options.inputs) {
    if (input.kind == Input::for_linker) continue;
    Outcome own =
        run(preprocessor_for(input.kind, options) + options.for_dependencies +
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
  return run(preprocessor_for(Input::cuda, options) +
             Arguments{"-x", "c++-header", header, "-o", options.output});
}

}  // namespace texsim
