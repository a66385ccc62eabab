#include "options.h"

#include <algorithm>

#include "config.h"
#include "status.h"

namespace texsim {

Arguments operator+(Arguments first, const Arguments& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

Arguments split(const std::string& list, const char* separators) {
  Arguments items;
  for (size_t begin = 0; (begin = list.find_first_not_of(separators, begin)) != list.npos;) {
    items.push_back(list.substr(begin, list.find_first_of(separators, begin) - begin));
    begin += items.back().size();
  }
  return items;
}

bool mentions(const std::string& text, std::initializer_list<const char*> parts) {
  return std::ranges::any_of(parts, [&](const char* part) { return text.find(part) != text.npos; });
}

namespace {

using Spellings = std::initializer_list<std::string_view>;

class Parser {
 public:
  explicit Parser(const Arguments& arguments) : arguments_(arguments) {}

  Options parse() {
    options_.judge = *config::nvcc    ? Options::nvcc
                     : *config::clang ? Options::clang
                                      : Options::nobody;
    for (; at_ < arguments_.size(); ++at_) {
      const std::string& argument = arguments_[at_];
      if (!argument.starts_with('-')) {
        options_.inputs.push_back({kind_of(argument), argument});
      } else if (!read_own_option(argument) && !read_switch(argument) && !read_compiler_option() &&
                 !read_linker_option()) {
        throw NotCovered("the option " + argument);
      }
    }
    for (Input& input : options_.inputs) {
      if (all_cuda_ && input.kind != Input::for_linker) input.kind = Input::cuda;
    }
    return options_;
  }

 private:
  static Input::Kind kind_of(const std::string& path) {
    const std::string extension = path.substr(path.rfind('.') + 1);
    if (extension == "cu") return Input::cuda;
    if (extension == "c") return Input::c;
    return is_one_of(extension, {"cpp", "cc", "cxx"}) ? Input::cpp : Input::for_linker;
  }

  // Reads `-name value`, `-name=value`, or `-Nvalue` if the name is one letter.
  bool takes_value(Spellings spellings) {
    const std::string& argument = arguments_[at_];
    for (const std::string_view name : spellings) {
      if (argument == name) {
        if (++at_ == arguments_.size()) throw std::runtime_error(argument + " needs a value");
        value_ = arguments_[at_];
        return true;
      }
      if (argument.starts_with(name) && (argument[name.size()] == '=' || name.size() == 2)) {
        value_ = argument.substr(name.size() + (argument[name.size()] == '='));
        return true;
      }
    }
    return false;
  }

  bool read_own_option(const std::string& argument) {
    if (argument == "--front-end=skip") {
      options_.checks_cuda = false;
    } else if (argument == "--front-end=only") {
      options_.builds = false;
    } else if (argument == "--syntax-only") {
      options_.syntax_only = true;
      options_.checks_cuda = false;
    } else if (argument == "--no-memory-checks") {
      options_.checks_memory = false;
    } else if (argument == "--cuda-compiler=nvcc") {
      options_.judge = *config::nvcc ? Options::nvcc : Options::nobody;
    } else if (argument == "--cuda-compiler=clang") {
      options_.judge = *config::clang ? Options::clang : Options::nobody;
    } else if (argument == "--cuda-compiler=none") {
      options_.judge = Options::nobody;
    } else {
      return false;
    }
    return true;
  }

  bool read_switch(const std::string& argument) {
    const auto is = [&](Spellings spellings) { return is_one_of(argument, spellings); };
    if (is({"-c", "--compile", "-dc"})) {
      options_.goal = Options::object;
      options_.dialect.relocatable |= is({"-dc"});
    } else if (is({"--precompile"})) {
      options_.goal = Options::precompiled_header;
    } else if (is({"-h", "--help"})) {
      options_.goal = Options::usage;
    } else if (is({"-g", "-G", "--debug", "--device-debug"})) {
      options_.debug = true;
    } else if (is({"--expt-relaxed-constexpr", "-expt-relaxed-constexpr"})) {
      options_.dialect.relaxed_constexpr = true;
    } else if (is({"--extended-lambda", "-extended-lambda", "--expt-extended-lambda"})) {
      options_.dialect.extended_lambda = true;
    } else if (is({"-MD", "-MMD", "-MP"})) {
      options_.for_dependencies.push_back(argument);
    } else if (is({"-w", "-shared"})) {
      options_.for_every_step.push_back(argument);
    } else if (is({"-Wno-deprecated-declarations"})) {
      options_.for_every_step.emplace_back("-Wno-deprecated-declarations");
    } else {
      // These shape the GPU's machine code, of which there is none here.
      return is({"-lineinfo", "--generate-line-info", "-m64", "-Wno-deprecated-gpu-targets",
                 "-lcudart", "-lcudart_static"}) ||
             takes_value({"-arch", "--gpu-architecture", "-code", "-gencode", "--generate-code",
                          "-Xptxas", "-maxrregcount", "-fmad", "--fmad", "-cudart", "--cudart",
                          "-diag-suppress", "--diag-suppress"});
    }
    return true;
  }

  bool read_compiler_option() {
    if (takes_value({"-std", "--std"})) {
      options_.standard = value_;
    } else if (takes_value({"-O", "--optimize"})) {
      options_.optimisation = value_;
    } else if (takes_value({"-rdc", "--relocatable-device-code"})) {
      options_.dialect.relocatable = value_ == "true";
    } else if (takes_value({"-x"})) {
      all_cuda_ = value_ == "cu";
    } else if (takes_value({"-Xcompiler", "--compiler-options"})) {
      for (const std::string& option : split(value_, ", "))
        options_.for_every_step.push_back(option);
    } else {
      for (const char* name : {"-isystem", "-include", "-MF", "-MT", "-I", "-D", "-U"}) {
        if (!takes_value({name})) continue;
        Arguments& list = name[1] == 'M' ? options_.for_dependencies : options_.for_preprocessor;
        list.insert(list.end(), {name, value_});
        return true;
      }
      return false;
    }
    return true;
  }

  bool read_linker_option() {
    const auto add = [this](const std::string& text) {
      options_.inputs.push_back({Input::for_linker, text});
    };
    if (takes_value({"-o", "--output-file"})) {
      options_.output = value_;
    } else if (takes_value({"-Xlinker", "--linker-options"})) {
      add("-Wl," + value_);
    } else if (takes_value({"-L"})) {
      add("-L" + value_);
    } else if (takes_value({"-l"})) {
      add("-l" + value_);
    } else {
      return false;
    }
    return true;
  }

  const Arguments& arguments_;
  size_t at_ = 0;
  std::string value_;
  bool all_cuda_ = false;
  Options options_;
};

}  // namespace

Options parse_options(const Arguments& arguments) { return Parser(arguments).parse(); }

}  // namespace texsim
