// Shares work among the cores so that one job cannot slow another down.
#pragma once

#include <cstddef>
#include <functional>

namespace workbook::course {

// As in_parallel(), but each call, with every program that it starts, has one core to itself.
void on_separate_cores(size_t count, size_t most_cores, const std::function<void(size_t)>& work);

// The part of its core's time that this thread gets when it wants all, from 0 to 1. It takes a
// moment.
double core_share();

}  // namespace workbook::course
