#include "inputs.h"

#include <random>

namespace harness {
namespace {

// The standard fixes this engine's output but not that of its distributions, so none is used.
std::mt19937_64 engine, marked;  // NOLINT(bugprone-random-generator-seed): seed_inputs() seeds it

int random_size(int low, int high) { return static_cast<int>(random_integer(low, high)); }

}  // namespace

void seed_inputs(uint64_t seed) { engine.seed(seed); }
void mark_inputs() { marked = engine; }
void rewind_inputs() { engine = marked; }

int64_t random_integer(int64_t low, int64_t high) {
  return low + static_cast<int64_t>(engine() % static_cast<uint64_t>(high - low + 1));
}

double random_real(double low, double high) {
  return low + (high - low) * static_cast<double>(engine() >> 11) * 0x1p-53;
}

std::vector<int> lengths() { return {7, 1, 2, 64, random_size(23, 60), random_size(257, 400)}; }

std::vector<Shape> shapes_2d() {
  return {{7, 5},
          {1, 1},
          {2, 9},
          {32, 32},
          {random_size(65, 90), random_size(17, 31)},
          {random_size(9, 15), random_size(33, 50)}};
}

std::vector<Shape> shapes_3d() {
  return {{5, 4, 3}, {1, 1, 1}, {2, 3, 9}, {8, 8, 8}, {random_size(17, 23), random_size(9, 13), 5}};
}

}  // namespace harness
