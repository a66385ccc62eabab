#include "contenders.h"

#include "stored_programs.h"
#include "text.h"

namespace bench {
namespace {

using namespace workbook;

constexpr Limits generous{.seconds = 600, .memory_bytes = size_t{16} << 30};

// Empty for what this edition does not have.
Sources sources_of(const Chapter& chapter, const Json& entry) {
  if (entry.contains("file")) {
    Sources files = read_sources(root() / paths::peers);
    std::erase_if(files, [&](const auto& file) {
      return file.first.ends_with(".cu") && entry["file"] != file.first;
    });
    return files;
  }
  if (entry.at("program") == "yours") return read_sources(chapter.folder());
  for (const StoredProgram& program : stored_programs(chapter)) {
    if (entry["program"] == program.name) return program.sources;
  }
  return {};
}

Json for_every_order(const Json& plan, const Json& result) {
  return std::vector<Json>(plan.at("orders").size(), result);
}

Json failure(const std::string& what, const Outcome& outcome) {
  return {{"failure", what + "\n" + printable(excerpt(outcome.output, 12))}};
}

Json results_in(const fs::path& folder, const Outcome& outcome, const Json& plan) {
  const fs::path file = folder / "results.json";
  if (outcome.ok() && fs::exists(file)) return Json::parse(read_file(file));
  return for_every_order(plan, failure("It did not run to its end.", outcome));
}

}  // namespace

CudaContender::CudaContender(const Chapter& chapter, const Json& entry, Backend backend)
    : entry_(entry), judging_{.backend = backend, .limits = generous} {
  judging_.adapt = [this](Step step, Command& command) { adapt(step, command); };
  const Sources sources = sources_of(chapter, entry);
  if (sources.empty()) {
    excuse_ = {{"missing", "not in this edition"}};
    return;
  }
  const Outcome& compilation =
      program_.emplace(chapter, sources, judging_, built::timer(chapter.id, to_string(backend)))
          .compilation();
  if (compilation.ok()) return;
  const std::string header = entry.value("needs", "");
  const bool absent =
      !header.empty() && contains_match(compilation.output, "fatal error.*" + header);
  excuse_ =
      absent ? Json{{"missing", "not installed"}} : failure("It does not build.", compilation);
}

void CudaContender::adapt(Step step, Command& command) {
  folder_ = command.directory;
  if (step != Step::compile) return;
  for (const Json& option : entry_.value("options", Json::array())) command.words.push_back(option);
}

Json CudaContender::run(const Json& plan) {
  if (!program_ || !excuse_.is_null()) return for_every_order(plan, excuse_);
  write_file(folder_ / "plan.json", plan.dump());
  return results_in(folder_, program_->run(Step::run_main).outcome, plan);
}

Json run_python_peers(const Json& plan) {
  if (!find_program("python3")) return for_every_order(plan, {{"missing", "no python3"}});
  const WorkDir folder;
  write_file(folder.path() / "plan.json", plan.dump());
  const Outcome outcome = run({.words = {"python3", root() / paths::peers / "libraries.py"},
                               .directory = folder.path(),
                               .limits = generous});
  return results_in(folder.path(), outcome, plan);
}

}  // namespace bench
