#include "cores.h"

#include <sched.h>

#include <atomic>
#include <chrono>
#include <ctime>

#include "process.h"

namespace workbook::course {

void on_separate_cores(size_t count, size_t most_cores, const std::function<void(size_t)>& work) {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE && cores.size() < most_cores; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  std::atomic<size_t> next = 0;
  in_parallel(cores.size(), [&](size_t worker) {
    cpu_set_t own{};
    CPU_SET(cores[worker], &own);
    sched_setaffinity(0, sizeof own, &own);
    for (size_t i = next++; i < count; i = next++) work(i);
  });
}

double core_share() {
  using Clock = std::chrono::steady_clock;
  const auto used_seconds = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
  };
  const double before = used_seconds();
  const auto start = Clock::now();
  // Longer than the period in which a container's quota is counted.
  while (Clock::now() - start < std::chrono::milliseconds(400)) {
  }
  return (used_seconds() - before) / std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace workbook::course
