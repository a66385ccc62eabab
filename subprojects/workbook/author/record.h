// The committed record of the last GPU run: checks/NN-name/record.
#pragma once

#include <string>
#include <vector>

#include "stored_programs.h"

namespace workbook {

struct Result {
  StoredProgram program;
  Verdict verdict{};
};

// `results` are all those of one chapter, from the GPU.
void write_record(const std::vector<Result>& results);

// Whether the record is of the program and the judge as they are now.
bool is_recorded(const StoredProgram& program);

// How this run differs from the recorded one, or nothing.
std::string difference_from_record(const Result& result);

}  // namespace workbook
