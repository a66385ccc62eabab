// The program behind ./workbook.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "build.h"
#include "cli.h"
#include "commands.h"
#include "config.h"
#include "revision.h"
#include "text.h"

using namespace workbook;

namespace {

// Commands that live in executables of their own, so that a learner's first verdict does not wait
// for them to be built.
struct Tool {
  const char *command, *group;
  fs::path executable;
  const char* help;
};

const Tool tools[] = {
    {"book", "For readers", built::book_tool, "Serve the book on this machine, or write it out"},
    {"bench", "For learners", built::bench_tool, "Time the speed chapters beside their peers"},
    {"update", "For learners", built::course_tool,
     "Bring your work over from an older copy of the workbook"},
    {"grade", "For instructors", built::course_tool, "Mark submissions"},
    {"handout", "For instructors", built::course_tool,
     "Write a student edition, without the solutions"},
    {"new-chapter", "For authors", built::author_tool,
     "Write a small chapter that already verifies"},
    {"verify", "For authors", built::author_tool, "Judge the stored starters, solutions and fixes"},
    {"record", "For authors", built::author_tool, "Verify on the GPU, and keep the results"},
};

// The executable gets the whole command line, the command's name included.
[[noreturn]] void hand_over(const fs::path& executable, char** argv) {
  build({executable});
  execv((build_dir() / executable).c_str(), argv);
  throw Error(fmt::format("Cannot run {}: {}.", executable.string(), std::strerror(errno)));
}

[[noreturn]] void refuse_unknown(const std::string& typed, CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  const std::string suggestion =
      contains_match(typed, "^[0-9]") ? "watch " + typed : closest(typed, names);
  throw Error(fmt::format("There is no command \"{}\". {}", typed,
                          suggestion.empty() ? "./workbook --help lists them."
                                             : "Did you mean ./workbook " + suggestion + "?"));
}

}  // namespace

int main(int argc, char** argv) {
  Options options;
  int (*chosen)(const Options&) = watch_command;
  CLI::App app("CUDA texture exercises. With no command, it watches the first unsolved chapter.",
               "./workbook");
  app.footer(
      "A CHAPTER is 5, 05, halo or its folder; the default is the first unsolved.\n"
      "Exit status: 0 success or solved, 1 not solved, 2 a wrong call or set-up, or cannot check.");
  app.set_version_flag("--version", config::version);
  app.require_subcommand(0, 1);
  add_backend_option(app, options.backend);

  const auto add = [&](const char* name, const char* help, int (*function)(const Options&)) {
    CLI::App* command = app.add_subcommand(name, help)->group("For learners");
    command->callback([&chosen, function] { chosen = function; });
    add_backend_option(*command, options.backend);
    return command;
  };
  CLI::App* watch = add("watch", "Check a chapter again at every save", watch_command);
  CLI::App* check =
      add("check", "Give the verdict on a chapter, or on `all`; doctest's options follow --",
          check_command);
  CLI::App* run =
      add("run", "Build and run a chapter or your own files; arguments follow --", run_command);
  add("new", "Write a working texture program, to start your own from", new_command)
      ->add_option("FILE.cu", options.files, "A file that does not exist yet")
      ->expected(1)
      ->required();
  add("list", "Show your progress", list_command);
  CLI::App* read = add("read", "Show the chapter's page of the book", read_command);
  CLI::App* hint = add("hint", "Show the next of three hints", hint_command);
  CLI::App* solution =
      add("solution", "Show the diff from your files to the solution", solution_command);
  CLI::App* reset =
      add("reset", "Save your version under backups/ and restore the starter", reset_command);
  add("test", "Run all of `meson test`; its options follow --", test_command);
  add("doctor", "Say what this machine has and lacks", doctor_command);

  for (CLI::App* command : {watch, check, read, hint, solution, reset}) {
    command->add_option("CHAPTER", options.chapter, "The chapter");
  }
  for (CLI::App* command : {watch, check}) {
    command->add_flag("--findings", options.findings,
                      "Add texsim's findings about the starter's own faults");
    command->add_option("--time-limit", options.limits.seconds, "Seconds for each run (10)")
        ->check(CLI::Range(0.1, 3600.0));
  }
  watch
      ->add_option("--route", options.route, "Only the chapters of one route, as `list` names them")
      ->type_name("NAME");
  read->add_flag("--fix", options.fix, "Show the page of its fix, with the questions")
      ->needs("CHAPTER");
  read->add_flag("--browser", options.browser, "Build the book, and open the page in your browser");
  check->add_option("--seed", options.seed, "Other random inputs, such as those of a grading");
  check->add_flag("--lenient", options.lenient,
                  "As `meson test` does, exit with 77 if a chapter is still to do");
  run->add_option("CHAPTER|FILE.cu", options.files, "One chapter, or the files of one program");
  run->add_option("--meson-output", options.output)->group("");
  for (CLI::App* command : {check, run})
    command->add_flag("--debug", options.debug, "Start it in gdb or cuda-gdb");

  for (const Tool& tool : tools) app.add_subcommand(tool.command, tool.help)->group(tool.group);

  const auto is_dashes = [](std::string_view word) { return word == "--"; };
  char** dashes = std::find_if(argv, argv + argc, is_dashes);
  if (dashes != argv + argc) options.arguments.assign(dashes + 1, argv + argc);

  return guarded([&] {
    const bool under_ninja = argc > 2 && std::string_view(argv[2]) == "--meson-output";
    if (!under_ninja && touch_restored_files()) hand_over(built::runner, argv);
    const std::string first = argc > 1 ? argv[1] : "";
    for (const Tool& tool : tools) {
      if (first == tool.command) hand_over(tool.executable, argv);
    }
    const auto is_first = [&](const CLI::App* command) { return command->get_name() == first; };
    if (argc > 1 && !first.starts_with('-') && app.get_subcommands(is_first).empty())
      refuse_unknown(first, app);
    return run_command_line(app, static_cast<int>(dashes - argv), argv, [&] {
      for (const Tool& tool : tools) {
        if (app.got_subcommand(tool.command)) {
          throw Error("Put the command first, and its options after it.");
        }
      }
      return chosen(options);
    });
  });
}
