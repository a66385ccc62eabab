// What the checks made of a program, and how a learner is told.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "backend.h"
#include "chapter.h"
#include "failure.h"
#include "report.h"

namespace workbook {

enum class State {
  solved,
  to_do,         // it is the starter, or shows exactly its symptom
  broken,        // it is wrong in any other way
  cannot_check,  // the back end cannot judge it, or the judge failed; never to be stored
};

struct Verdict {
  State state = State::broken;
  Backend backend = Backend::cpu;
  Failure failure{};
  int checks = 0, checks_held = 0;                     // both 0 for a program that did not run
  std::vector<std::pair<std::string, bool>> stages{};  // a staged chapter's checks, and which hold
  std::string output{};                                // what its own main() printed
  std::string warnings{};                              // the compiler's
  std::vector<Failure> findings{};
  Counts counts{};  // in a speed chapter, under texsim
  std::vector<std::string> notes{};
  std::string picture{};                          // a PNG: expected, actual, difference
  std::map<std::string, std::string> pictures{};  // the PNGs that main() wrote, if asked for

  bool provisional = false;  // texsim's, while the card is still at work

  bool solved() const { return state == State::solved; }
};

std::string to_string(State state);  // "solved", "to do", "not solved" or "cannot check"

struct Presentation {
  bool colour = false;
  bool lenient = false;        // say "to do" for the symptom, not "not solved"
  bool next_steps = true;      // the file to edit, the page and the hint
  size_t rows = 40;            // of the screen that it has to fit
  std::string picture_path{};  // where the caller has saved the verdict's picture
};

std::string headline(const Chapter& chapter, const Verdict& verdict, const Presentation& how);
std::string present(const Chapter& chapter, const Verdict& verdict, const Presentation& how);

// "chapters/05-halo/halo.cu", or "chapters/01-late-error/ (main.cu, kernels.cu)".
std::string files_to_edit(const Chapter& chapter);

}  // namespace workbook
