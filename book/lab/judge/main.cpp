// The judge in a browser. It prints what the page is to show, and writes the rest to /out.
//
//   judge check CHAPTER SECONDS   /out/state, /out/messages with what names a place, and pictures
//   judge run FOLDER SECONDS      of any folder in chapters/: /out/messages, and pictures
#include <fmt/format.h>

#include "compiler.h"
#include "counts.h"
#include "endings.h"
#include "spoilers.h"
#include "text.h"

using namespace workbook;

namespace {

const fs::path out = "/out";

Judging judging{.keep_pictures = true};

// Its calls of the learner's functions are never made.
void link_auditor(const Chapter& chapter) {
  const fs::path auditor = build_dir() / built::auditor(chapter.id, "cpu");
  if (fs::exists(auditor)) return;
  const Outcome linked = run({.words = {build_dir() / built::texsimcc, "-Xlinker",
                                        build_dir() / built::check(chapter.id, "cpu"), "-Xlinker",
                                        build_dir() / built::harness("cpu"), "-Xlinker",
                                        "--allow-undefined", "-o", auditor},
                              .directory = "/"});
  if (!linked.ok()) throw Error(linked.output);
}

void check(const Chapter& chapter) {
  link_auditor(chapter);
  const Verdict verdict =
      without_spoilers(chapter, judge_folder(chapter, chapter.folder(), judging));
  fmt::print("{}", present(chapter, verdict, {.next_steps = false, .rows = 1000}));
  write_file(out / "state", to_string(verdict.state) + "\n" + verdict.failure.signature());
  std::vector<std::string> messages{verdict.warnings, verdict.failure.text};
  for (const Failure& finding : verdict.findings) messages.push_back(finding.text);
  if (const auto at = verdict.failure.fields.find("at");
      at != verdict.failure.fields.end() && verdict.failure.code != "illegal")
    messages.push_back(at->second + ": error: " + verdict.failure.text);
  write_file(out / "messages", join(messages, "\n"));
  if (!verdict.picture.empty())
    write_file(out / "expected, yours, difference.png", verdict.picture);
  for (const auto& [name, png] : verdict.pictures) write_file(out / name, png);
  std::fflush(stdout);
  if (has_speed(chapter, verdict))
    fmt::print("\n{}\n", indent(counts_table(chapter, verdict.counts, judging), 2));
}

void run_program(const std::string& id) {
  const fs::path own = paths::chapters / id;
  const Sources sources = read_sources(root() / own);
  const WorkDir folder;
  write_sources(sources, folder.path() / own);
  write_sources(read_sources(root() / paths::common), folder.path() / paths::common);
  Compilation compilation{Backend::cpu, {}, paths::common, "program", wants_rdc(sources)};
  for (const std::string& unit :
       translation_units(sources, read_sources(root() / paths::starter(id))))
    compilation.units.push_back(own / unit);
  const Outcome built = run({.words = compiler_command(compilation),
                             .directory = folder.path(),
                             .limits = Limits{.seconds = 120}});
  const Outcome ran =
      built.ok()
          ? run({.words = {"./program"}, .directory = folder.path(), .limits = judging.limits})
          : Outcome{};
  const std::string output = printable(built.output + ran.output);
  fmt::print("{}\n{}\n", output,
             built.ok() ? "The program " + how_it_ended(ran, judging.limits).text + "."
                        : "The program was not built.");
  write_file(out / "messages", output);
  for (const auto& file : fs::directory_iterator(folder.path())) {
    if (file.path().extension() == ".png")
      write_file(out / file.path().filename(), read_file(file));
  }
}

}  // namespace

int main(int, char** argv) try {
  const std::string command = argv[1], id = argv[2];
  judging.limits.seconds = std::stod(argv[3]);
  if (command == "check") check(find_chapter(id));
  if (command == "run") run_program(id);
} catch (const std::exception& error) {
  fmt::print("{}\n", error.what());
  return exit_wrong_call;
}
