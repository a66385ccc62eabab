// Runs a suite: for each chapter, a "task" and its "cases", "steps", "peers" and "comparisons".
#pragma once

#include "backend.h"
#include "job.h"

namespace bench {

// From each chapter's cases.json and, where this edition has it, its rivals.json.
Json read_suite();

struct Measured {
  // The suite, in which each case has gained "rows": one for each step, peer and limit, with its
  // "name" and "kind", and then "call_ms", "kernel_ms" and "error", or "missing", or "failure".
  Json chapters;
  Json versions;  // of the Python libraries
};

Measured measure(Json suite, workbook::Backend backend);

// "chapter, case, contender" for each result that is not the function asked for.
std::vector<std::string> disagreements(const Json& measured);

}  // namespace bench
