// Plants one slip at a time in a program that clang-format has laid out.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "sources.h"

namespace workbook {

struct Mutant {
  std::string name;   // "guard: if (true) out[i] = 0;", which stays the same when lines move
  std::string place;  // "halo.cu:12"
  Sources sources;
};

// Leaves comments, strings and the functions named in `spared` alone.
std::vector<Mutant> mutants_of(const Sources& sources, const std::set<std::string>& spared);

}  // namespace workbook
