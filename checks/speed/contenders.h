// Builds and runs the programs that are timed.
#pragma once

#include "backend.h"
#include "job.h"
#include "program.h"

namespace bench {

// Each result has "call_ms", "kernel_ms" and "values", or else "missing" or "failure" with a
// reason.

// A CUDA program, as a step or a peer of the suite names it. "yours" is the learner's.
class CudaContender {
 public:
  CudaContender(const workbook::Chapter& chapter, const Json& entry, workbook::Backend backend);

  Json run(const Json& plan);

 private:
  void adapt(workbook::Step step, workbook::Command& command);

  Json entry_, excuse_;
  workbook::Judging judging_;
  workbook::fs::path folder_;
  std::optional<workbook::Program> program_;
};

// All orders go to one process, because the libraries are slow to load.
Json run_python_peers(const Json& plan);

}  // namespace bench
