// The commands for running a course: grade, handout and update.
#include <fmt/format.h>

#include "cli.h"
#include "commands.h"
#include "csv.h"

using namespace workbook;

namespace {

std::map<std::string, double> parse_weights(const std::vector<std::string>& typed) {
  std::map<std::string, double> weights;
  for (const std::string& each : typed) {
    const size_t sign = each.find('=');
    const auto points =
        sign == std::string::npos ? std::nullopt : course::number_in(each.substr(sign + 1));
    if (!points || *points < 0 || *points > 1e6) {
      throw Error(
          fmt::format("--weights takes CHAPTERS=POINTS, as in 1-4=2,5=0.5, not \"{}\".", each));
    }
    for (const Chapter* chapter : find_chapters({each.substr(0, sign)}))
      weights[chapter->id] = *points;
  }
  return weights;
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Commands for running a course.", "./workbook");
  app.require_subcommand(1);
  course::Grading grading;
  course::Handout edition;
  std::string out, old_copy;
  std::vector<std::string> chosen, weights;
  std::optional<size_t> hints;
  bool assessment = false;

  CLI::App* grade = app.add_subcommand("grade", "Mark submissions with this copy's checks");
  grade
      ->add_option("SUBMISSION", grading.submissions,
                   "A student's folder or archive, or a download from Canvas or Moodle")
      ->type_name("");
  grade->add_option("--out", out, "Where grades and feedback go. Name it again to add to them")
      ->type_name("DIR")
      ->required();
  grade->add_flag("--regrade", grading.regrade, "Judge again, even what has not changed");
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
  handout->add_option("--out", out, "A new or empty folder, or a new FILE.zip")
      ->type_name("DIR")
      ->required();
  handout->add_flag("--assessment", assessment,
                    "Leave out the answers, and all hints but the first");
  handout->add_option("--hints", hints, "Keep so many of each chapter's three hints")
      ->check(CLI::Range(0, 3).description(""))
      ->type_name("N");
  handout->add_flag("--autograder", edition.autograder, "Write the zip file that Gradescope takes");

  CLI::App* update = app.add_subcommand("update", "Bring your work into this newer release");
  update
      ->add_option("--from", old_copy,
                   "Your old copy, or the book's my-work.zip. It stays as it is")
      ->type_name("PATH")
      ->required();

  for (CLI::App* command : {grade, handout}) {
    command->add_option("--chapters", chosen, "Such as 1-5,9,pitch. The default is all")
        ->type_name("LIST")
        ->delimiter(',')
        ->allow_extra_args(false);
    command
        ->add_option("--weights", weights,
                     "Points for chapters, such as 1-4=2,5=0.5. The default is 1")
        ->type_name("LIST")
        ->delimiter(',')
        ->allow_extra_args(false);
    command->add_flag_callback(
        "--partial", [&] { grading.partial = true; }, "Give points for the checks that hold");
  }
  grade->add_flag_callback(
      "--no-partial", [&] { grading.partial = false; }, "Undo an earlier --partial");
  grade->get_option("--chapters")
      ->description("Such as 1-5,9,pitch. The default is those in --out, or all");
  for (const char* name : {"--weights", "--partial"})
    handout->get_option(name)->needs("--autograder");
  for (CLI::App* command : {grade, handout, update}) add_backend_option(*command, grading.backend);

  return run_command_line(app, argc, argv, [&] {
    if (*update) return course::update(old_copy, root());
    if (out.empty()) throw Error("--out needs the name of a folder.");
    grading.weights = parse_weights(weights);
    if (*grade) {
      if (fs::exists(out) && !fs::is_directory(out)) throw Error(out + " is not a folder.");
      grading.out = out;
      if (!chosen.empty()) grading.chapters = find_chapters(chosen);
      return course::grade(grading);
    }
    edition.chapters = find_chapters(chosen);
    edition.out = out;
    edition.hints = hints.value_or(assessment ? 1 : 3);
    edition.answers = !assessment;
    if (grading.partial) edition.grade_options = " --partial";
    for (const Chapter* chapter : edition.chapters) {
      if (!grading.weights.contains(chapter->id)) continue;
      edition.grade_options +=
          fmt::format(" --weights {}={:f}", chapter->number(), grading.weights[chapter->id]);
    }
    return course::handout(edition);
  });
}
