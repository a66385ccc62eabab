// texsimcc's command line, which is nvcc's.
#pragma once

#include <string>
#include <vector>

#include "translate.h"
#include "words.h"

namespace texsim {

struct Input {
  enum Kind { cuda, cpp, c, for_linker };
  Kind kind;
  std::string text;  // A path, or an option whose place among the files matters.
};

struct Options {
  enum Goal { program, object, device_link, dependencies, precompiled_header, usage, version };
  Goal goal = program;
  std::vector<Input> inputs;
  std::string output;
  std::string standard = "c++17";
  std::string optimisation = "0";
  std::string architecture = "900";  // __CUDA_ARCH__
  bool debug = false, device_debug = false, fuses = true, warns = true;
  bool builds = true, checks_cuda = true, checks_memory = true, syntax_only = false;
  enum Judge { nvcc, clang, nobody };  // Of whether a file is CUDA.
  Judge judge = nobody;
  Dialect dialect;
  Arguments for_preprocessor, for_dependencies, for_every_step, for_nvcc;
  std::string notes;  // On the options that texsim cannot follow to the last bit.
};

// Throws NotCovered, naming the argument, at anything that it does not know.
Options parse_options(const Arguments& arguments);

}  // namespace texsim
