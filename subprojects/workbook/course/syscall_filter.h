// The seccomp filter that a submitted program runs under.
#pragma once

#include <string>

#include "backend.h"

namespace workbook::course {

// In the form that `bwrap --seccomp` reads.
std::string syscall_filter(Backend backend);

}  // namespace workbook::course
