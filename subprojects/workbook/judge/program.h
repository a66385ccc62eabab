// A snapshot of a chapter's program, built with its checks in a folder of its own.
#pragma once

#include "compiler.h"
#include "judge.h"
#include "report.h"

namespace workbook {

struct Run {
  Outcome outcome;
  Report report;
};

// The folder is laid out as the checkout is, so that messages name the learner's own file and line.
class Program {
 public:
  // A `driver` is a library within the build folder that takes the place of the checks.
  Program(const Chapter& chapter, const Sources& sources, const Judging& judging,
          const std::string& driver = "");

  const Outcome& compilation() const { return compilation_; }
  fs::path file() const { return folder_.path() / "program"; }
  Run run(Step step) const;
  // To be run in the folder of file(). The options are doctest's.
  std::vector<std::string> checks_command(std::vector<std::string> options) const;
  std::map<std::string, std::string> pictures() const;

 private:
  // Compiles the units side by side, and puts their object files in their place.
  void compile_apart(Compilation& whole);
  void add_to_compilation(const Outcome& step);
  Outcome execute(Step step, Command command) const;

  const Judging& judging_;
  WorkDir folder_;
  Outcome compilation_;
};

}  // namespace workbook
