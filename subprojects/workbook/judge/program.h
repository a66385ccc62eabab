// A snapshot of a chapter's program, built with its checks.
#pragma once

#include "report.h"
#include "snapshot.h"

namespace workbook {

struct Run {
  Outcome outcome;
  Report report;
};

class Program {
 public:
  // A `driver` is a library within the build folder that takes the place of the checks.
  Program(const Chapter& chapter, const Sources& sources, const Judging& judging,
          const std::string& driver = "");

  const Outcome& compilation() const { return compilation_; }
  fs::path file() const { return snapshot_.path() / "program"; }

  // The options are doctest's.
  Run run(Step step, const std::vector<std::string>& options = {}) const;
  // Of a run of the checks.
  Run audit(const Run& checks, const std::vector<std::string>& options) const;
  // What run() and audit() start, in the folder of file().
  std::vector<std::string> command(Step step, std::vector<std::string> options) const;

  std::map<std::string, std::string> pictures() const;

 private:
  // Compiles the units side by side, and puts their object files in their place.
  void compile_apart(Compilation& whole);
  void add_to_compilation(const Outcome& step);

  const Chapter& chapter_;
  const Judging& judging_;
  Snapshot snapshot_;
  Outcome compilation_;
};

}  // namespace workbook
