// The learner's code shares a process with its checks. This turns down a program that was linked to
// reach into them or to go round them.
#pragma once

#include <string>

#include "files.h"

namespace workbook {

// What the linked program does that a chapter may not, such as "defines __wrap_cudaFree", or
// nothing.
std::string meddling(const fs::path& program);

}  // namespace workbook
