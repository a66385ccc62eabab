// What texsim can tell of a program's speed: not its time, but how much work it asks for.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace texsim {

struct Count {
  std::string name;  // "bytes loaded"
  std::string value;
};

// Of the kernels and copies that `work` starts. Always the same names, in the same order.
std::vector<Count> count(const std::function<void()>& work);

}  // namespace texsim
