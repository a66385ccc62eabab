// What texsim counts while a learner's function runs. A test case that uses these is marked
// `* doctest::skip(!simulated)`.
#pragma once

#include "expect.h"

namespace harness {

struct Fetch {
  unsigned block;  // its index within the grid, counted along x, then y, then z
  float x, y, z;
};

// As run(), and returns the fetches in no particular order. Making none fails the check.
std::vector<Fetch> fetches_of(const std::string& what, const Work& work);

// The work makes at most `most` fetches for each of its `count` units, such as voxels.
void expect_few_fetches(const std::string& what, const Work& work, size_t count,
                        const std::string& unit, double most);

// Demands nothing. The verdict shows what texsim counts during this work, beside the solution's. It
// comes first in a test case whose name ends with "warps are busy".
void show_counts(const std::string& what, const Work& work);

// In the warps that do anything, at least half of the threads fetch, load or store. Give it an
// input that fills whole blocks of any likely shape.
void expect_busy_warps(const std::string& what, const Work& work);

}  // namespace harness
