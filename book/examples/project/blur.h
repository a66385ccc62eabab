#pragma once

#include <vector>

// Gives each value the mean of itself and the next. The last one stays.
std::vector<float> blur(const std::vector<float>& values);
