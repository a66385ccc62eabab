#include "build.h"

#include <fmt/format.h>

#include <sstream>

#include "errors.h"
#include "lock.h"
#include "process.h"
#include "terminal.h"
#include "text.h"

namespace workbook {

void build(const std::vector<std::string>& targets, const std::stop_token& stop) {
  if (targets.empty()) return;
  // Two Ninjas in one folder spoil its logs. The launcher takes the same lock.
  const FileLock lock({root() / paths::build_lock}, stop,
                      "Waiting for another workbook command's build...\n");
  ProgressLine progress("Building");
  Command ninja{.words = {"ninja"}, .directory = build_dir()};
  ninja.words.insert(ninja.words.end(), targets.begin(), targets.end());
  ninja.environment = {"NINJA_STATUS=[%f/%t] "};
  ninja.on_output = [&](std::string_view text) {
    for (const std::string& line : lines_of(text)) {
      size_t done = 0, total = 0;
      char bracket = 0, slash = 0;
      if (std::istringstream(line) >> bracket >> done >> slash >> total && bracket == '[') {
        progress.update(done, total);
      }
    }
  };
  const Outcome outcome = run(ninja, stop);
  if (!outcome.ok()) {
    throw Error("The workbook itself does not build. ./workbook doctor may help.\n" +
                excerpt(replace_matches(outcome.output, "^\\[[0-9]+/[0-9]+\\] .*\n", ""), 60));
  }
}

void prepare(Backend backend, const std::vector<const Chapter*>& chapters,
             const std::stop_token& stop) {
  // Every verdict includes a run under texsim.
  std::vector<std::string> targets;
  if (backend == Backend::cpu || !chapters.empty()) targets.emplace_back("cpu-toolchain");
  if (!chapters.empty()) targets.emplace_back(built::wrap_options);
  for (const Chapter* each : chapters) {
    for (const Backend own : {backend, Backend::cpu})
      targets.push_back(built::auditor(each->id, to_string(own)));
  }
  build(targets, stop);
}

}  // namespace workbook
