#include "program.h"

#include "compiler.h"
#include "lock.h"
#include "protocol.h"
#include "text.h"

namespace workbook {
namespace {

constexpr Limits compiler_limits{.seconds = 120};

// The driver starts programs one at a time, and each takes device memory. With many cores, those at
// the back of its queue would reach their time limit before they had begun.
FileLock turn_on_gpu(const std::stop_token& stop) {
  constexpr int places = 6;
  std::vector<fs::path> files(places);
  for (int i = 0; i < places; ++i) files[i] = build_dir() / (".gpu-turn-" + std::to_string(i));
  return {files, stop};
}

}  // namespace

Program::Program(const Chapter& chapter, const Sources& sources, const Judging& judging,
                 const std::string& driver)
    : judging_(judging) {
  const fs::path own = paths::chapters / chapter.id;
  const std::string backend = to_string(judging.backend);
  write_sources(sources, folder_.path() / own);
  write_sources(judging.common ? *judging.common : read_sources(root() / paths::common),
                folder_.path() / paths::common);
  // nvcc splits a linker option at spaces and commas, so the build folder gets a plain name.
  const fs::path kit = "kit";
  fs::create_directory_symlink(build_dir(), folder_.path() / kit);

  Compilation compilation{judging.backend, {}, paths::common, "program", wants_rdc(sources)};
  for (const std::string& unit : translation_units(sources, read_sources(chapter.starter()))) {
    compilation.units.push_back(own / unit);
  }
  if (chapter.counts_fetches && driver.empty()) {
    const fs::path probe = paths::harness / "fetch_probe.h";
    write_file(folder_.path() / probe, read_file(root() / probe));
    compilation.options = {"-include", probe};
  }
  compilation.debug = judging.debug;
  // texsimcc compiles several files side by side, and nvcc one after the other.
  if (judging.backend == Backend::gpu && compilation.units.size() > 1) {
    compile_apart(compilation);
    if (!compilation_.ok()) return;
  }
  Command command{.words = compiler_command(compilation), .limits = compiler_limits};
  const auto link_with = [&](const std::string& option) {
    command.words.insert(command.words.end(), {"-Xlinker", option});
  };
  for (const std::string& option : lines_of(read_file(build_dir() / built::wrap_options))) {
    link_with(option);
  }
  link_with("--wrap=main");
  link_with("--export-dynamic-symbol=main");
  if (driver.empty()) {
    link_with("--version-script=" + (kit / built::exports(chapter.id, backend)).string());
  }
  link_with("--no-as-needed");
  const fs::path caller = driver.empty() ? built::check(chapter.id, backend) : fs::path(driver);
  for (const fs::path& library : {caller, built::harness(backend)}) {
    link_with(kit / library);
    link_with("-rpath=" + (kit / library).parent_path().string());
  }
  add_to_compilation(execute(Step::compile, command));
}

void Program::compile_apart(Compilation& whole) {
  std::vector<Outcome> outcomes(whole.units.size());
  std::vector<std::string> objects(whole.units.size());
  in_parallel(whole.units.size(), [&](size_t i) {
    Compilation part = whole;
    part.units = {whole.units[i]};
    part.program = objects[i] = std::to_string(i) + ".o";
    part.options.emplace_back("-c");
    outcomes[i] =
        execute(Step::compile, {.words = compiler_command(part), .limits = compiler_limits});
  });
  for (const Outcome& outcome : outcomes) add_to_compilation(outcome);
  whole.units = objects;
}

void Program::add_to_compilation(const Outcome& step) {
  const std::string messages = compilation_.output + step.output;
  if (compilation_.ok()) compilation_ = step;
  compilation_.output = messages;
}

std::vector<std::string> Program::checks_command(std::vector<std::string> options) const {
  options.insert(options.begin(),
                 {"./program", protocol::run_checks, std::to_string(judging_.seed)});
  return options;
}

Run Program::run(Step step) const {
  Command command{.words = {"./program", protocol::run_main}, .limits = judging_.limits};
  if (step == Step::run_checks) {
    command.words = checks_command({"--abort-after=1", "--no-breaks", "--out=/dev/null"});
  }
  command.token = make_token();
  const auto turn =
      judging_.backend == Backend::gpu ? std::optional(turn_on_gpu(judging_.stop)) : std::nullopt;
  Outcome outcome = execute(step, command);
  Report report = parse_report(outcome.messages, command.token);
  return {std::move(outcome), std::move(report)};
}

std::map<std::string, std::string> Program::pictures() const {
  std::map<std::string, std::string> pictures;
  for (const auto& file : fs::directory_iterator(folder_.path())) {
    if (file.path().extension() == ".png") pictures[file.path().filename()] = read_file(file);
  }
  return pictures;
}

Outcome Program::execute(Step step, Command command) const {
  command.directory = folder_.path();
  // Temporary files go with the folder, and messages are in the words that the checks look for.
  command.environment = {"TMPDIR=.", "LC_ALL=C"};
  // A context with one hardware queue starts sooner, and no check needs streams to truly overlap.
  if (step == Step::run_checks) command.environment.emplace_back("CUDA_DEVICE_MAX_CONNECTIONS=1");
  if (judging_.adapt) judging_.adapt(step, command);
  return workbook::run(command, judging_.stop);
}

}  // namespace workbook
