// The command that builds a CUDA program. texsimcc takes nvcc's arguments, so there is only one.
#pragma once

#include <string>
#include <vector>

#include "backend.h"
#include "files.h"

namespace workbook {

struct Compilation {
  Backend backend;
  std::vector<std::string> units;
  fs::path common;  // chapters/common, or a copy of it
  fs::path program;
  bool rdc = false;
  bool debug = false;
  std::vector<std::string> options{}, for_linker{};
};

std::vector<std::string> compiler_command(const Compilation& compilation);

}  // namespace workbook
