// One case of one chapter, as the benchmark hands it to the timer and to the Python peers.
#pragma once

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "cone_beam.h"
#include "speed/affine.h"

namespace bench {

using Json = nlohmann::ordered_json;

// The functions that the benchmark has a reference for.
enum class Task {
  straighten,
  rotate,
  trilinear,
  cubic,
  back_project,
  cone_project,
  cone_back_project
};

inline Task task_named(const std::string& name) {
  const std::map<std::string, Task> tasks{{"straighten", Task::straighten},
                                          {"rotate", Task::rotate},
                                          {"trilinear", Task::trilinear},
                                          {"cubic", Task::cubic},
                                          {"back-project", Task::back_project},
                                          {"cone-project", Task::cone_project},
                                          {"cone-back-project", Task::cone_back_project}};
  if (!tasks.contains(name)) throw std::runtime_error("The benchmark has no task " + name + ".");
  return tasks.at(name);
}

inline constexpr int lens_side = 16;
inline constexpr int warm_ups = 2, timed_runs = 9;

// Each input is this many random floats, repeated. It is prime, so no row equals another.
inline constexpr size_t noise_count = 1'000'003;

inline const std::vector<float>& noise() {
  static const std::vector<float> values = [] {
    std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed): every run gets the same data
    std::vector<float> made(noise_count);
    for (float& value : made) value = (engine() >> 8) * 0x1p-24f;
    return made;
  }();
  return values;
}

struct Job {
  Task task;
  harness::Shape input, result;
  float radians;
  Affine to_source;
  bool half;
  Scanner scanner{};

  Job(const std::string& task_name, const Json& a_case)
      : task(task_named(task_name)),
        radians(a_case.value("degrees", 0.0) * M_PI / 180),
        half(a_case.value("half", false)) {
    const std::array<int, 3> size = a_case.at("size");
    const auto axis = a_case.value("axis", std::array<float, 3>{0, 0, 1});
    input = result = {size[0], size[1], size[2]};
    if (task == Task::back_project) result.height = input.width;
    if (is_cone_beam()) {
      const std::array<int, 3> views = a_case.at("views");
      scanner = {size[0], size[2], views[0],       views[1],      views[2],
                 1,       1,       2.0f * size[0], 1.0f * size[0]};
      (task == Task::cone_project ? result : input) = harness::projections_of(scanner);
    }
    to_source = rotation({size[0], size[1], size[2]}, {axis[0], axis[1], axis[2]}, radians);
  }

  bool is_cone_beam() const {
    return task == Task::cone_project || task == Task::cone_back_project;
  }
};

}  // namespace bench
