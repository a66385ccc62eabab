#include "program.h"

#include <algorithm>

#include "lock.h"
#include "protocol.h"
#include "text.h"

namespace workbook {
namespace {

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
    : chapter_(chapter), judging_(judging), snapshot_(chapter, sources, judging) {
  // nvcc splits a linker option at spaces and commas, so the build folder gets a plain name.
  const fs::path kit = "kit";
  fs::create_directory_symlink(build_dir(), snapshot_.path() / kit);

  Compilation compilation = snapshot_.whole();
  // texsimcc compiles several files side by side, and nvcc one after the other.
  if (judging.backend == Backend::gpu && compilation.units.size() > 1) {
    compile_apart(compilation);
    if (!compilation_.ok()) return;
  }
  const auto link_with = [&](const std::string& option) {
    compilation.for_linker.push_back(option);
  };
  std::ranges::for_each(lines_of(read_file(build_dir() / built::wrap_options)), link_with);
  link_with("--wrap=main");
  link_with("--export-dynamic-symbol=main");
  const std::string backend = to_string(judging.backend);
  if (driver.empty())
    link_with("--version-script=" + (kit / built::exports(chapter.id, backend)).string());
  link_with("--no-as-needed");
  if (judging.backend == Backend::gpu && uses_driver(sources)) link_with("-lcuda");
  const fs::path caller = driver.empty() ? built::check(chapter.id, backend) : fs::path(driver);
  for (const fs::path& library : {caller, built::harness(backend)}) {
    link_with(kit / library);
    link_with("-rpath=" + (kit / library).parent_path().string());
  }
  add_to_compilation(snapshot_.compile(compilation));
}

void Program::compile_apart(Compilation& whole) {
  std::vector<Outcome> outcomes(whole.units.size());
  in_parallel(whole.units.size(), [&](size_t i) {
    outcomes[i] = snapshot_.compile(snapshot_.part(i));
    whole.units[i] = snapshot_.part(i).program;
  });
  for (const Outcome& outcome : outcomes) add_to_compilation(outcome);
}

void Program::add_to_compilation(const Outcome& step) {
  const std::string messages = compilation_.output + step.output;
  if (compilation_.ok()) compilation_ = step;
  compilation_.output = messages;
}

std::vector<std::string> Program::command(Step step, std::vector<std::string> options) const {
  if (step == Step::run_main) return {"./program"};
  const bool audit = step == Step::audit;
  const fs::path auditor = build_dir() / built::auditor(chapter_.id, to_string(judging_.backend));
  options.insert(options.begin(), {audit ? auditor.string() : "./program",
                                   audit ? protocol::run_audit : protocol::run_checks,
                                   std::to_string(judging_.seed)});
  return options;
}

Run Program::run(Step step, const std::vector<std::string>& options) const {
  const bool on_gpu = judging_.backend == Backend::gpu && step != Step::audit;
  const auto turn = on_gpu ? std::optional(turn_on_gpu(judging_.stop)) : std::nullopt;
  const Limits limits = step == Step::audit ? Limits{.seconds = 120} : judging_.limits;
  Outcome outcome =
      snapshot_.execute(step, {.words = command(step, options), .limits = limits, .channel = true});
  Report report = parse_report(outcome.messages);
  return {std::move(outcome), std::move(report)};
}

Run Program::audit(const Run& checks, const std::vector<std::string>& options) const {
  write_file(snapshot_.path() / protocol::transcript_file, checks.outcome.messages);
  return run(Step::audit, options);
}

std::map<std::string, std::string> Program::pictures() const {
  std::map<std::string, std::string> pictures;
  for (const auto& file : fs::directory_iterator(snapshot_.path())) {
    if (file.path().extension() == ".png") pictures[file.path().filename()] = read_file(file);
  }
  return pictures;
}

}  // namespace workbook
