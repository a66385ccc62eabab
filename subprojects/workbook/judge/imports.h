// Whether the checks can see all that a linked program does.
#pragma once

#include <string>

#include "failure.h"
#include "files.h"

namespace workbook {

enum class CallClass { watched, harmless, refused, unlisted };

// From checks/harness/calls.txt.
CallClass classify(const std::string& runtime_function);

// Turns down a program that uses a call which the checks cannot follow, or is linked to go round
// them.
Failure inspect_imports(const fs::path& program);

}  // namespace workbook
