// Which chapters are solved. Nothing is ticked off: a remembered verdict counts only for the very
// files and checks that it was given for.
#pragma once

#include <optional>
#include <vector>

#include "judge.h"

namespace workbook {

enum class Progress { untouched, started, solved };

// Without building anything. Nothing, if the files have changed since they were last judged.
std::optional<Progress> known_progress(const Chapter& chapter, std::optional<Backend> asked);

// Judges the chapter if it has to.
Progress progress_of(const Chapter& chapter, std::optional<Backend> asked);

// Of every chapter, in order.
std::vector<Progress> all_progress(std::optional<Backend> asked);

// Null when all are solved.
const Chapter* first_unsolved(std::optional<Backend> asked, const std::string& route = "");

// The one named, or else the first unsolved. An Error when there is neither.
const Chapter& named_or_current(const std::string& typed, std::optional<Backend> asked);

// Judges the learner's files and remembers the verdict. The caller has called prepare().
Verdict judge_learner(const Chapter& chapter, const Judging& judging);

// Differs whenever the learner's files do.
std::string state_of_files(const Chapter& chapter);

}  // namespace workbook
