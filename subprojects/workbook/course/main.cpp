// The commands for running a course: grade, handout and update.
#include "cli.h"
#include "commands.h"

using namespace workbook;

int main(int argc, char** argv) {
  CLI::App app("Commands for running a course.", "./workbook");
  app.require_subcommand(1);
  course::Grading grading;
  std::string out, old_copy;
  std::vector<std::string> chosen;

  CLI::App* grade = app.add_subcommand("grade", "Mark submissions with this copy's checks");
  grade->add_option("DIR", grading.folders, "One folder for each submission")
      ->type_name("")
      ->required();
  grade->add_option("--out", out, "Where grades and feedback go. Name it again to carry on")
      ->type_name("DIR")
      ->required();
  grade->add_option("--seed", grading.seed, "For the checks' inputs. The default is a fresh one")
      ->type_name("N");
  grade->add_option("--time-limit", grading.limits.seconds, "Seconds for each run (10)")
      ->check(CLI::Range(0.1, 3600.0).description(""))
      ->type_name("SECONDS");
  grade->add_option("-j,--jobs", grading.jobs, "Use no more than so many cores")
      ->check(CLI::Range(1, 4096).description(""))
      ->type_name("N");
  grade->add_flag_callback(
      "--no-sandbox", [&] { grading.sandbox = false; },
      "Run submitted code with all your rights, as in an autograder's container");

  CLI::App* handout = app.add_subcommand("handout", "Write a student edition");
  handout->add_option("--out", out, "A new or empty folder")->type_name("DIR")->required();

  CLI::App* update = app.add_subcommand("update", "Bring your work into this newer release");
  update->add_option("--from", old_copy, "Your old copy, which stays as it is")
      ->type_name("DIR")
      ->required();

  for (CLI::App* command : {grade, handout}) {
    command->add_option("--chapters", chosen, "Such as 1-5,9,pitch. The default is all")
        ->type_name("LIST")
        ->delimiter(',')
        ->allow_extra_args(false);
  }
  for (CLI::App* command : {grade, handout, update}) add_backend_option(*command, grading.backend);

  return run_command_line(app, argc, argv, [&] {
    if (*update) return course::update(old_copy, root());
    if (out.empty()) throw Error("--out needs the name of a folder.");
    if (fs::exists(out) && !fs::is_directory(out)) throw Error(out + " is not a folder.");
    grading.out = out;
    grading.chapters = find_chapters(chosen);
    return *grade ? course::grade(grading) : course::handout(grading.chapters, out);
  });
}
