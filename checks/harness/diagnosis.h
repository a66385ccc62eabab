// Names the pattern in a wrong result.
#pragma once

#include <string>

#include "comparison.h"

namespace harness {

// Two at most, and none where the data show no known pattern.
Patterns diagnose(const Comparison& comparison);

// In texels, along the axes that are longer than one texel.
int distance_to_edge(Shape shape, At at);

}  // namespace harness
