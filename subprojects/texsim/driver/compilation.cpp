#include "compilation.h"

#include <algorithm>
#include <array>
#include <memory>

#include "blame.h"
#include "host_compiler.h"
#include "places.h"
#include "system.h"

namespace texsim {
namespace {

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
    if (input_.kind == Input::c) return compile_c(input_, options_, object_);
    if (!(input_.kind == Input::cuda ? preprocess_cuda() && add_device_pass() : preprocess({})))
      return outcome_;
    mark_call_sites(*source_, runtime_functions());
    Dialect dialect = options_.dialect;
    dialect.device_attributes = device_attributes(options_);
    dialect.guards_locals = options_.checks_memory;
    if (input_.kind == Input::cuda) translate_cuda(*source_, dialect);
    if (!is_sound(*source_)) return outcome_;
    const std::string warnings = outcome_.messages;
    outcome_ = blame_compilation(compile_saturating(source_->edited()), input_, options_, scratch_);
    if (outcome_.ok()) outcome_.messages.insert(0, warnings);
    return outcome_;
  }

 private:
  Outcome compile_text(const std::string& text) const {
    write_file(scratch_ + ".ii", text);
    return compile_preprocessed(input_.kind, options_, scratch_ + ".ii", has_precompiled_, object_);
  }

  // Only the host compiler knows where a float becomes an integer with no cast. Most files have no
  // such place, and are compiled once.
  Outcome compile_saturating(const std::string& text) const {
    Outcome first = compile_text(text);
    if (first.status != Status::wrong || !mentions(first.messages, {"float-conversion]"}))
      return first;
    const std::string plain = without_conversion_errors(text);
    Outcome second = compile_text(saturate_conversions(plain, first.messages));
    // Where the new text does not build, a conversion that overflows is refused when it happens.
    return second.status == Status::wrong ? compile_text(plain) : second;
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
    Arguments command = preprocessor_for(input_.kind, options_, extra) + options_.for_dependencies;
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
    if (const Arguments prelude = precompiled_prelude(options_); !prelude.empty()) {
      if (!preprocess(prelude)) return false;
      has_precompiled_ = source_->includes("stdexcept") && source_->includes("string") &&
                         source_->includes("vector");
      if (has_precompiled_) return true;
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
  bool has_precompiled_ = false;
  std::unique_ptr<Source> source_;
  Outcome outcome_;
};

}  // namespace

Outcome compile(const Input& input, const Options& options, const std::string& scratch,
                const std::string& object) {
  return Compilation(input, options, scratch, object).compile();
}

}  // namespace texsim
