// ./workbook bench: the speed chapters beside their peers.
#include <fmt/format.h>

#include "chapter.h"
#include "cli.h"
#include "config.h"
#include "measure.h"
#include "pages.h"
#include "sources.h"
#include "tables.h"
#include "text.h"

using namespace workbook;
using namespace bench;

namespace {

Json chosen_suite(const std::vector<std::string>& names) {
  const Json all = read_suite();
  const bool named = !names.empty() && names[0] != "all";
  Json suite = Json::object();
  for (const Chapter* chapter : find_chapters(names)) {
    if (!all.contains(chapter->id)) {
      if (named) throw Error(chapter->id + " has no benchmark. Only the speed chapters do.");
      continue;
    }
    Json& part = suite[chapter->id] = all[chapter->id];
    if (read_sources(chapter->folder()) != read_sources(chapter->starter())) {
      part["peers"].push_back({{"name", "Yours"}, {"program", "yours"}});
    }
  }
  if (suite.empty()) throw Error("This edition has none of the speed chapters.");
  return suite;
}

// For a verdict: the learner's program, the solution if there is one, and the limit.
Json brief_suite(Json suite) {
  for (auto& [id, part] : suite.items()) {
    part["cases"] = Json::array({part["cases"][0]});
    part["steps"] = Json::array({{{"name", "Yours"}, {"program", "yours"}}});
    part["peers"] = part["comparisons"] = Json::array();
    if (fs::exists(find_chapter(id).solution())) {
      part["steps"].push_back({{"name", "Solution"}, {"program", "solution"}});
    }
  }
  return suite;
}

void print_tables(const Json& run, bool brief) {
  std::vector<std::string> blocks;
  if (!brief) blocks.push_back(machine_of(run) + "\n");
  for (const auto& [id, part] : run["chapters"].items()) {
    if (!brief) blocks.push_back(id + "\n");
    for (const Json& a_case : part["cases"]) {
      blocks.push_back(case_table(a_case));
      for (const Json& row : a_case["rows"]) {
        if (!row.contains("failure")) continue;
        blocks.back() += join({row["name"], row["failure"]}, ": ") + "\n";
      }
    }
  }
  const std::string comparisons = comparisons_table(run["chapters"]);
  if (!comparisons.empty()) blocks.push_back(comparisons);
  fmt::print("{}", join(blocks, "\n"));
}

int run_benchmark(const Json& suite, bool json, bool brief) {
  const Measured measured = measure(brief ? brief_suite(suite) : suite, Backend::gpu);
  Json run = {{"gpu", gpu().name}, {"versions", {{"CUDA", config::nvcc_version}}}};
  run["versions"].update(measured.versions);
  run["chapters"] = measured.chapters;
  if (json) {
    fmt::print("{}\n", run.dump(1));
  } else {
    print_tables(run, brief);
  }
  const auto wrong = disagreements(measured.chapters);
  for (const std::string& which : wrong) fmt::print(stderr, "A wrong result: {}.\n", which);
  return wrong.empty() ? exit_solved : exit_not_solved;
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("", "./workbook");
  CLI::App* command = app.add_subcommand("bench", "Times the speed chapters beside their peers.");
  std::vector<std::string> names;
  std::optional<Backend> backend;
  bool json = false, brief = false, book = false;
  command->add_option("CHAPTER", names, "The chapters; the default is all that have a benchmark");
  add_backend_option(*command, backend);
  command->add_flag("--json", json, "Print the results as JSON");
  command->add_flag("--brief", brief, "Only your program, the solution and the limit, on one case");
  command->add_flag("--book", book,
                    "Time nothing; make the book's tables from " + paths::benchmark_run.string());
  return run_command_line(app, argc, argv, [&] {
    if (book) {
      for (const auto& [path, text] : book_files(committed_run())) write_file(root() / path, text);
      return exit_solved;
    }
    const Json suite = chosen_suite(names);
    if (backend == Backend::cpu)
      throw Error(
          "The benchmark needs a GPU. Under texsim, a speed chapter's verdict shows counts.");
    if (!gpu().problem.empty()) {
      throw Error("The benchmark needs a GPU. " + gpu().problem +
                  "\nThe results from an H100 are on the book's Benchmarks page.");
    }
    return run_benchmark(suite, json, brief);
  });
}
