#include "snapshot.h"

namespace workbook {

Snapshot::Snapshot(const Chapter& chapter, const Sources& sources, const Judging& judging)
    : judging_(judging),
      whole_{judging.backend, {}, paths::common, "program", wants_rdc(sources), judging.debug} {
  const fs::path own = paths::chapters / chapter.id;
  write_sources(sources, path() / own);
  write_sources(judging.common ? *judging.common : read_sources(root() / paths::common),
                path() / paths::common);
  for (const std::string& unit : translation_units(sources, read_sources(chapter.starter()))) {
    whole_.units.push_back(own / unit);
  }
  // The front end takes longer than all the rest, so it waits until the checks have passed.
  if (judging.backend == Backend::cpu) whole_.options = {"--front-end=skip"};
}

Compilation Snapshot::part(size_t unit) const {
  Compilation part = whole_;
  part.units = {whole_.units.at(unit)};
  part.program = std::to_string(unit) + ".o";
  part.options.emplace_back("-c");
  return part;
}

Outcome Snapshot::compile(const Compilation& compilation) const {
  return execute(Step::compile,
                 {.words = compiler_command(compilation), .limits = Limits{.seconds = 120}});
}

Outcome Snapshot::execute(Step step, Command command) const {
  command.directory = path();
  // Temporary files go with the folder, and the compilers' messages are in English.
  command.environment = {"TMPDIR=.", "LC_ALL=C"};
  // A context with one hardware queue starts sooner, and no check needs streams to truly overlap.
  if (step == Step::run_checks) command.environment.emplace_back("CUDA_DEVICE_MAX_CONNECTIONS=1");
  if (judging_.adapt) judging_.adapt(step, command);
  return run(command, judging_.stop);
}

}  // namespace workbook
