#include "printed.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "device.h"
#include "kernel.h"

namespace texsim {

void Printed::add(uint64_t block, unsigned rank, const char* pattern, const std::string& text) {
  if (text.empty()) return;
  bytes_ += text.size();
  if (rank / warpSize != warp_ || block != steps_.back().block) steps_of_warp_.clear();
  if (rank != rank_) next_step_of_thread_ = 0;
  warp_ = rank / warpSize;
  rank_ = rank;
  std::vector<size_t>& known = steps_of_warp_[pattern];
  auto step = std::lower_bound(known.begin(), known.end(), next_step_of_thread_);
  if (step == known.end()) {
    step = known.insert(step, steps_.size());
    steps_.push_back({block, {}});
  }
  steps_[*step].text += text;
  next_step_of_thread_ = *step + 1;
}

// A GPU's printf knows the sizes h, l and ll. After any other it takes the wrong arguments.
static bool is_for_the_device(const char* pattern) {
  for (const char* at = pattern; (at = std::strchr(at, '%')) != nullptr; ++at) {
    at += 1 + std::strspn(at + 1, "#0123456789 +-.*");
    at += *at == 'h' ? 1 : std::strspn(at, "l");
    if (*at == '\0' || !std::strchr("%cdiouxXpeEfgGaAs", *at)) return false;
  }
  return true;
}

// This cannot wait for the kernel's end, which a loop that prints may never reach.
void report_overflow(Site site) {
  static std::atomic<uint64_t> reported_in_launch = 0;
  if (reported_in_launch.exchange(device().launches) == device().launches) return;
  const Running kernel = std::exchange(running, {});
  report(rule::printf_overflow, site,
         format("this kernel has printed more than cudaLimitPrintfFifoSize, %zu bytes; texsim "
                "keeps the start, "
                "and a GPU keeps less, from the end",
                device().limits[cudaLimitPrintfFifoSize]));
  running = kernel;
}

int print(Site site, const char* pattern, ...) {
  if (running.worker && !is_for_the_device(pattern))
    refuse_in_kernel(site, "a format that a GPU's printf lacks, such as %zu, where it needs %llu");
  if (running.worker &&
      running.worker->printed.bytes() > device().limits[cudaLimitPrintfFifoSize]) {
    report_overflow(site);
    return 0;
  }
  va_list arguments;
  va_start(arguments, pattern);
  const std::string text = format_list(pattern, arguments);
  va_end(arguments);
  if (running.worker) {
    running.worker->printed.add(running.worker->block, thread_rank(), pattern, text);
  } else {
    std::fwrite(text.data(), 1, text.size(), stdout);
  }
  return static_cast<int>(text.size());
}

}  // namespace texsim
