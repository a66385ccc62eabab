#pragma once

#include "job.h"

namespace bench {

// An SVG with a bar for each row of the case that has a time.
std::string plot(const Json& a_case);

}  // namespace bench
