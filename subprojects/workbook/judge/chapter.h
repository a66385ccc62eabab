// The chapters and their facts, from checks/chapters.txt and checks/NN-name/facts.toml.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files.h"

namespace workbook {

struct Symptom {
  std::string summary;
  std::vector<std::string> seen_as;  // what a reader would look up in the index
  // A program shows the symptom when its output and its failure both match.
  std::vector<std::string> output;  // patterns for what its main() prints
  std::string failure;              // for matches()
};

// An edit to the learner's file that a right program does not let through the build.
struct MustNotCompile {
  std::string file, pattern, replacement, message;
  bool required = false;  // a program that leaves the edit nothing to change fails too
};

struct Chapter {
  std::string id;  // "05-halo"
  std::string title, part, objective, task;
  int minutes = 0;
  std::vector<std::string> hints;
  Symptom symptom;
  std::vector<std::string> varies;  // patterns for output that differs between runs or back ends
  std::optional<MustNotCompile> must_not_compile;
  bool timed = false;           // on a GPU, a verdict on right results shows their time
  bool counts_fetches = false;  // the program is built with harness/fetch_probe.h

  int number() const { return std::stoi(id); }
  std::string name() const { return id.substr(id.find('-') + 1); }
  fs::path folder() const { return root() / paths::chapters / id; }
  fs::path solution() const { return root() / paths::solutions / id; }
  fs::path checks() const { return root() / paths::checks / id; }
  fs::path starter() const { return root() / paths::starter(id); }
  fs::path facts() const { return checks() / "facts.toml"; }
  fs::path record() const { return checks() / "record"; }
  fs::path page() const { return root() / paths::pages / (id + ".md"); }
};

// In order of their numbers.
const std::vector<Chapter>& chapters();

// By `5`, `05`, `halo`, `05-halo` or its folder. Throws an Error with a suggestion.
const Chapter& find_chapter(const std::string& typed);

// The named chapters, in order and each once. `2-5` is a range; no names or `all` is all of them.
std::vector<const Chapter*> find_chapters(const std::vector<std::string>& typed);

}  // namespace workbook
