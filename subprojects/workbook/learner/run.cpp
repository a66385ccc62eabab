#include <fmt/format.h>

#include <csignal>
#include <cstring>

#include "build.h"
#include "commands.h"
#include "probes.h"
#include "text.h"

namespace workbook {
namespace {

// Built where the files are and without the checks, so that a debugger opens the real files.
Compilation compilation_of(const Options& options, Backend backend) {
  Compilation compilation{backend, {}, root() / paths::common, {}};
  const bool own_files = options.files.size() > 1 ||
                         (options.files.size() == 1 && fs::path(options.files[0]).has_extension() &&
                          !fs::is_directory(options.files[0]));
  if (own_files) {
    for (const std::string& file : options.files) {
      if (!fs::is_regular_file(file)) throw Error("There is no file " + file + ".");
      refuse_shell_characters(file);
      const std::string text = read_file(file);
      compilation.rdc |= wants_rdc({{file, text}});
      if (uses_driver({{file, text}})) compilation.options = {"-lcuda"};
    }
    compilation.units = options.files;
    return compilation;
  }
  const Chapter& chapter =
      named_or_current(options.files.empty() ? "" : options.files[0], options.backend);
  // A folder is run as it is, so that `run solutions/05-halo` runs the solution.
  const bool folder_named = !options.files.empty() && fs::is_directory(options.files[0]) &&
                            fs::canonical(options.files[0]).filename() == chapter.id;
  const fs::path folder = folder_named ? fs::path(options.files[0]) : chapter.folder();
  const Sources sources = read_sources(folder);
  for (const std::string& unit : translation_units(sources, read_sources(chapter.starter()))) {
    compilation.units.push_back(fs::proximate(folder / unit));
  }
  if (compilation.units.empty()) {
    throw Error(fmt::format("{} has no program. ./workbook reset {} brings it back.", shown(folder),
                            chapter.number()));
  }
  compilation.rdc = wants_rdc(sources);
  if (uses_driver(sources)) compilation.options = {"-lcuda"};
  return compilation;
}

int start(Command program, Backend backend, bool debug) {
  const std::string debugger = backend == Backend::gpu ? "cuda-gdb" : "gdb";
  if (debug && !find_program(debugger)) throw Error("--debug needs " + debugger + " on PATH.");
  if (debug) program.words.insert(program.words.begin(), {debugger, "--quiet", "--args"});
  fmt::print(stderr, "Running with {}.\n", describe(backend));
  const int status = run_attached(program);
  // As a shell would say.
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGKILL}) {
    if (status == 128 + signal) fmt::print(stderr, "The program crashed: {}.\n", strsignal(signal));
  }
  return status;
}

}  // namespace

int run_command(const Options& options) {
  const Backend backend = choose_backend(options.backend);
  const WorkDir folder;
  Compilation compilation = compilation_of(options, backend);
  compilation.program =
      options.output.empty() ? folder.path() / "program" : fs::path(options.output);
  compilation.debug = options.debug;
  // Ninja calls this for a chapter's target, and has by then built the compiler itself.
  if (options.output.empty()) prepare(backend, {});

  const Outcome compiled = run({.words = compiler_command(compilation)});
  fmt::print(stderr, "{}", compiled.output);
  if (!compiled.ok()) return exit_not_solved;
  if (!options.output.empty()) return 0;

  Command program{.words = {compilation.program}};
  program.words.insert(program.words.end(), options.arguments.begin(), options.arguments.end());
  return start(program, backend, options.debug);
}

int run_doctest(const Chapter& chapter, Judging judging, const Options& options) {
  judging.debug = options.debug;
  prepare(judging.backend, {&chapter});
  Failure failure;
  const auto program = build_program(chapter, read_sources(chapter.folder()), judging, failure);
  if (!program) {
    fmt::print(stderr, "{}\n", failure.text);
    return exit_not_solved;
  }
  if (options.debug) {
    return start({.words = program->command(Step::run_checks, options.arguments),
                  .directory = program->file().parent_path()},
                 judging.backend, true);
  }
  // The options choose the cases of both runs, and only the auditor reports.
  std::vector<std::string> words = options.arguments;
  for (std::string& word : words) {
    const size_t value = word.find('=') + 1;
    if (contains_match(word, "^--?(dt-)?o(ut)?="))
      word.replace(value, word.size(), fs::absolute(word.substr(value)));
  }
  std::vector<std::string> quiet = words;
  quiet.emplace_back("--dt-out=/dev/null");
  const Run checks = program->run(Step::run_checks, quiet);
  fmt::print(stderr, "{}", printable(checks.outcome.output));
  const Run audit = program->audit(checks, words);
  fmt::print("{}", audit.outcome.output);
  return audit.outcome.ok() ? exit_solved : exit_not_solved;
}

}  // namespace workbook
