#include "options.h"

#include <unistd.h>

#include <algorithm>
#include <iomanip>
#include <optional>
#include <sstream>

#include "config.h"
#include "status.h"
#include "system.h"

namespace texsim {

namespace {

using Spellings = std::initializer_list<std::string_view>;

class Parser {
 public:
  explicit Parser(Arguments arguments) : arguments_(std::move(arguments)) {}

  Options parse() {
    options_.judge = *config::nvcc    ? Options::nvcc
                     : *config::clang ? Options::clang
                                      : Options::nobody;
    for (; at_ < arguments_.size(); ++at_) {
      const std::string argument = arguments_[at_];
      if (!argument.starts_with('-')) {
        options_.inputs.push_back({kind_of(argument), argument});
      } else if (!read_own_option(argument) && !read_goal(argument) && !read_arithmetic(argument) &&
                 !read_switch(argument) && !read_compiler_option() && !read_linker_option() &&
                 !forward(argument)) {
        throw NotCovered("the option " + argument);
      }
    }
    for (Input& input : options_.inputs) {
      if (language_ && input.kind != Input::for_linker) input.kind = *language_;
    }
    // An H100 runs the newest code that it can.
    if (const auto newer = architectures_.upper_bound(90); !architectures_.empty())
      options_.architecture =
          std::to_string(10 * *(newer == architectures_.begin() ? newer : std::prev(newer)));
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

  bool is_true() const {
    if (!is_one_of(value_, {"true", "false"}))
      throw std::runtime_error(value_ + " is not true or false");
    return value_ == "true";
  }

  void note(const std::string& text) {
    if (!mentions(options_.notes, {text.c_str()}))
      options_.notes += "texsimcc: note: " + text + "\n";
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

  bool read_goal(const std::string& argument) {
    const auto is = [&](Spellings spellings) { return is_one_of(argument, spellings); };
    if (is({"-c", "--compile", "-dc", "--device-c", "-dw", "--device-w"})) {
      if (options_.goal == Options::program) options_.goal = Options::object;
      options_.dialect.relocatable |= is({"-dc", "--device-c"});
    } else if (is({"-dlink", "--device-link"})) {
      options_.goal = Options::device_link;
    } else if (is({"-M", "--generate-dependencies", "-MM", "--generate-nonsystem-dependencies"})) {
      options_.goal = Options::dependencies;
      options_.for_dependencies.emplace_back(is({"-M", "--generate-dependencies"}) ? "-M" : "-MM");
    } else if (is({"--precompile"})) {
      options_.goal = Options::precompiled_header;
    } else if (is({"-h", "--help"})) {
      options_.goal = Options::usage;
    } else if (is({"-V", "--version"})) {
      options_.goal = Options::version;
    } else {
      return false;
    }
    return true;
  }

  bool read_arithmetic(const std::string& argument) {
    const char* const denormals =
        "texsim keeps denormal floats, which this build flushes to 0 on a GPU";
    const char* const precise =
        "texsim's maths stays precise, where this build's is approximate on a GPU";
    if (is_one_of(argument, {"--use_fast_math", "-use_fast_math"})) {
      note(precise);
      note(denormals);
    } else if (takes_value({"-fmad", "--fmad"})) {
      options_.fuses = is_true();
    } else if (takes_value({"-ftz", "--ftz"})) {
      if (is_true()) note(denormals);
    } else if (takes_value({"-prec-div", "--prec-div", "-prec-sqrt", "--prec-sqrt"})) {
      if (!is_true()) note(precise);
    } else {
      return false;
    }
    return true;
  }

  bool read_switch(const std::string& argument) {
    const auto is = [&](Spellings spellings) { return is_one_of(argument, spellings); };
    if (is({"-g", "-G", "--debug", "--device-debug"})) {
      options_.debug = true;
      options_.device_debug |= is({"-G", "--device-debug"});
    } else if (is({"--expt-relaxed-constexpr", "-expt-relaxed-constexpr"})) {
      options_.dialect.relaxed_constexpr = true;
    } else if (is({"--extended-lambda", "-extended-lambda", "--expt-extended-lambda",
                   "-expt-extended-lambda"})) {
      options_.dialect.extended_lambda = true;
    } else if (is({"-MD", "-MMD", "-MP"})) {
      options_.for_dependencies.push_back(argument);
    } else if (is({"-w", "--disable-warnings"})) {
      options_.warns = false;
    } else if (is({"-shared", "--shared"})) {
      options_.for_every_step.emplace_back("-shared");
    } else if (is({"-Werror"}) &&
               (at_ + 1 == arguments_.size() || arguments_[at_ + 1].starts_with('-'))) {
      return false;  // The host compiler's, which takes no value.
    } else if (takes_value({"-Werror", "--Werror"})) {
      if (mentions(value_, {"all-warnings"})) options_.for_every_step.emplace_back("-Werror");
    } else if (takes_value({"-arch", "--gpu-architecture", "-gencode", "--generate-code"})) {
      const size_t digits = value_.find_first_of("123456789");
      architectures_.insert(digits == std::string::npos ? 90 : std::stoi(value_.substr(digits)));
    } else if (takes_value({"-default-stream", "--default-stream"})) {
      if (value_ == "per-thread")
        throw NotCovered("a default stream for each thread; name cudaStreamPerThread");
    } else if (takes_value({"-ccbin", "--compiler-bindir"})) {
      options_.for_nvcc = {"-ccbin", value_};
      note(std::string("host code is built by ") + config::compiler + ", whatever -ccbin says");
    } else {
      // These shape the GPU's machine code or nvcc's messages, and change no result.
      return is({"-lineinfo",
                 "--generate-line-info",
                 "-m64",
                 "-Wno-deprecated-gpu-targets",
                 "-res-usage",
                 "--resource-usage",
                 "-restrict",
                 "--restrict",
                 "-dlto",
                 "--extra-device-vectorization",
                 "-forward-unknown-to-host-compiler",
                 "--forward-unknown-to-host-compiler",
                 "-allow-unsupported-compiler",
                 "--allow-unsupported-compiler",
                 "-lcudart",
                 "-lcudart_static",
                 "-lcudadevrt",
                 "-lcuda",
                 "-nodlink",
                 "--no-device-link"}) ||
             takes_value({"-code", "--gpu-code", "-Xptxas", "--ptxas-options", "-Xcudafe",
                          "-Xfatbin", "-Xnvlink", "-maxrregcount", "--maxrregcount", "-cudart",
                          "--cudart", "-diag-suppress", "--diag-suppress", "-t", "--threads"});
    }
    return true;
  }

  bool read_compiler_option() {
    if (takes_value({"-std", "--std"})) {
      options_.standard = value_.starts_with("gnu") ? "c" + value_.substr(3) : value_;
    } else if (takes_value({"-O", "--optimize"})) {
      options_.optimisation = value_;
    } else if (takes_value({"-rdc", "--relocatable-device-code"})) {
      options_.dialect.relocatable = is_true();
    } else if (takes_value({"-x", "--x"})) {
      if (!is_one_of(value_, {"cu", "c++", "c"})) throw NotCovered("the language " + value_);
      language_ = value_ == "cu" ? Input::cuda : value_ == "c" ? Input::c : Input::cpp;
    } else if (takes_value({"-optf", "--options-file"})) {
      Arguments more;
      std::istringstream words(read_file(value_));
      for (std::string word; words >> std::quoted(word);) more.push_back(word);
      arguments_.insert(arguments_.begin() + static_cast<std::ptrdiff_t>(at_) + 1, more.begin(),
                        more.end());
    } else if (takes_value({"-Xcompiler", "--compiler-options"})) {
      options_.for_every_step = options_.for_every_step + split(value_, ", ");
    } else {
      return read_preprocessor_option();
    }
    return true;
  }

  bool read_preprocessor_option() {
    static constexpr std::pair<const char*, const char*> spellings[] = {
        {"-isystem", "--system-include"}, {"-include", "--pre-include"},
        {"-MF", "--dependency-output"},   {"-MT", "--dependency-target-name"},
        {"-I", "--include-path"},         {"-D", "--define-macro"},
        {"-U", "--undefine-macro"}};
    for (const auto& [name, long_name] : spellings) {
      if (!takes_value({name, long_name})) continue;
      Arguments& list = name[1] == 'M' ? options_.for_dependencies : options_.for_preprocessor;
      // The toolkit's own headers would hide texsim's.
      const bool is_folder = is_one_of(name, {"-I", "-isystem"});
      for (const std::string& value : is_folder ? split(value_, ",") : Arguments{value_}) {
        if (!is_folder || access((value + "/crt/host_config.h").c_str(), F_OK) != 0)
          list.insert(list.end(), {name, value});
      }
      return true;
    }
    return false;
  }

  bool read_linker_option() {
    const auto add = [this](const std::string& text) {
      options_.inputs.push_back({Input::for_linker, text});
    };
    if (takes_value({"-o", "--output-file"})) {
      options_.output = value_;
    } else if (takes_value({"-Xlinker", "--linker-options"})) {
      add("-Wl," + value_);
    } else if (takes_value({"-L", "--library-path"})) {
      add("-L" + value_);
    } else if (takes_value({"-l", "--library"})) {
      for (const std::string& library : split(value_, ",")) add("-l" + library);
    } else if (arguments_[at_].starts_with("-Wl,")) {
      add(arguments_[at_]);
    } else {
      return false;
    }
    return true;
  }

  // So that texsimcc can be a project's C++ compiler too.
  bool forward(const std::string& argument) {
    const bool is_hosts =
        (starts_with_one_of(argument, {"-f", "-W", "-march", "-mtune", "-pedantic"}) &&
         argument != "-fatbin") ||
        is_one_of(argument, {"-pthread", "-rdynamic"});
    if (is_hosts) options_.for_every_step.push_back(argument);
    return is_hosts;
  }

  Arguments arguments_;
  size_t at_ = 0;
  std::string value_;
  std::optional<Input::Kind> language_;
  std::set<int> architectures_;
  Options options_;
};

}  // namespace

Options parse_options(const Arguments& arguments) { return Parser(arguments).parse(); }

}  // namespace texsim
