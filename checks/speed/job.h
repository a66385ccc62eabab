// One case of one chapter, as the benchmark hands it to the timer and to the Python peers.
#pragma once

#include <array>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "grid.h"
#include "speed/affine.h"

namespace bench {

using Json = nlohmann::ordered_json;

// A chapter's number.
enum class Task { straighten = 26, rotate, trilinear, cubic, back_project };

inline constexpr int lens_side = 16;
inline constexpr int warm_ups = 2, timed_runs = 9;

// Each input is this many random floats, repeated. It is prime, so no row equals another.
inline constexpr size_t noise_count = 1'000'003;

struct Job {
  Task task;
  harness::Shape input, result;
  float radians;
  Affine to_source;
  bool half;

  Job(Task task, const Json& a_case)
      : task(task),
        radians(a_case.value("degrees", 0.0) * M_PI / 180),
        half(a_case.value("half", false)) {
    const std::array<int, 3> size = a_case.at("size");
    const auto axis = a_case.value("axis", std::array<float, 3>{0, 0, 1});
    input = result = {size[0], size[1], size[2]};
    if (task == Task::back_project) result.height = input.width;
    to_source = rotation({size[0], size[1], size[2]}, {axis[0], axis[1], axis[2]}, radians);
  }
};

}  // namespace bench
