// The chapters and their facts, from checks/chapters.txt and checks/NN-name/facts.toml.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "files.h"

namespace workbook {

struct Symptom {
  std::string summary;
  std::vector<std::string> seen_as;  // what a reader would look up in the index
  // A program shows the symptom when its output and its failure both match.
  std::vector<std::string> output;      // patterns for what its main() prints
  std::string failure;                  // for matches()
  std::vector<std::string> findings{};  // the rules under which texsim finds the planted faults
};

// Code that is appended to the learner's file under texsim. It knows their `type` as `Probed`.
struct Probe {
  std::string file, type, code;
  bool on_gpu = false;  // there too
};

struct Chapter {
  std::string id;  // "05-halo"
  std::string title, topic, part, objective, task;
  int minutes = 0;
  std::vector<std::string> hints;
  std::vector<std::string> routes;  // that it lies on
  std::vector<int> after;           // for a project, the chapters that it needs
  Symptom symptom;
  std::vector<std::string> varies;  // patterns for output that differs between runs or back ends
  std::optional<Probe> probe;
  std::string own_unit;              // a file from which the others have to take a function
  bool shared_declarations = false;  // no two files can disagree about a function's parameters
  bool staged = false;               // the learner writes it in steps, and a verdict lists them
  bool timed = false;                // on a GPU, a verdict on right results shows their time

  int number() const { return std::stoi(id); }
  std::string name() const { return id.substr(id.find('-') + 1); }
  fs::path folder() const { return root() / paths::chapters / id; }
  fs::path solution() const { return root() / paths::solutions / id; }
  fs::path checks() const { return root() / paths::checks / id; }
  fs::path starter() const { return root() / paths::starter(id); }
  fs::path facts() const { return checks() / "facts.toml"; }
  fs::path harmless() const { return checks() / "harmless.toml"; }
  fs::path record() const { return root() / paths::record(id); }
  fs::path page() const { return root() / paths::pages / (id + ".md"); }
  fs::path fix_page() const { return root() / paths::fixes / (id + ".md"); }
};

// In order of their numbers.
const std::vector<Chapter>& chapters();

// From each route to its chapters, in order.
std::map<std::string, std::vector<const Chapter*>> routes();

// All the chapters if the name is empty. Throws an Error that lists the routes.
std::vector<const Chapter*> on_route(const std::string& name);

// By `5`, `05`, `halo`, `05-halo` or its folder. Throws an Error with a suggestion.
const Chapter& find_chapter(const std::string& typed);

// The named chapters, in order and each once. `2-5` is a range; no names or `all` is all of them.
std::vector<const Chapter*> find_chapters(const std::vector<std::string>& typed);

}  // namespace workbook
