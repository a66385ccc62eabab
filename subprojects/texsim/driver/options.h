// texsimcc's command line, which is nvcc's.
#pragma once

#include <string>
#include <vector>

#include "translate.h"

namespace texsim {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments first, const Arguments& more);
Arguments split(const std::string& list, const char* separators);
bool mentions(const std::string& text, std::initializer_list<const char*> parts);

struct Input {
  enum Kind { cuda, cpp, c, for_linker };
  Kind kind;
  std::string text;  // A path, or an option whose place among the files matters.
};

struct Options {
  enum Goal { program, object, precompiled_header, usage };
  Goal goal = program;
  std::vector<Input> inputs;
  std::string output;
  std::string standard = "c++17";
  std::string optimisation = "0";
  bool debug = false;
  bool builds = true, checks_cuda = true, checks_memory = true, syntax_only = false;
  enum Judge { nvcc, clang, nobody };  // Of whether a file is CUDA.
  Judge judge = nobody;
  Dialect dialect;
  Arguments for_preprocessor, for_dependencies, for_every_step;
};

// Throws NotCovered, naming the argument, at anything that it does not know.
Options parse_options(const Arguments& arguments);

}  // namespace texsim
