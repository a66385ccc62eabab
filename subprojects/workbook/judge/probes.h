// Demands on how a program is written. They ask the compiler, and never read the learner's text.
#pragma once

#include <memory>

#include "program.h"

namespace workbook {

// The program with its checks and, under texsim, the chapter's probe. Sets `failure` if there is
// none.
std::unique_ptr<Program> build_program(const Chapter& chapter, const Sources& sources,
                                       const Judging& judging, Failure& failure);

// Of a program that builds under texsim: the chapter's `own_unit` and `shared_declarations`.
Failure probe_units(const Chapter& chapter, const Sources& sources, const Judging& judging);

}  // namespace workbook
