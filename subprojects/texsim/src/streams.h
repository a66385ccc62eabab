// Work waits in its stream until the host asks for its result. It then runs in an order that CUDA
// allows and that the program is least likely to expect, so missing synchronisation shows at every
// run.
#pragma once

#include <cuda_runtime_api.h>

#include <chrono>
#include <functional>
#include <memory>
#include <vector>

#include "memory.h"

namespace texsim {

struct Work {
  std::function<void()> run;
  std::vector<std::shared_ptr<Work>> after;
  const char* what = "";
  Site site = call_site();
  Stamp stamp;
  Clock clock;                        // All that comes before it, and itself.
  const Memory* filled = nullptr;     // By a copy or memset.
  const void* destination = nullptr;  // Of a copy to the device.
  bool is_awaited = false;            // The host will know when it is done.
  bool has_raced = false;
  bool blocks_default_stream = false;
  bool needed = false;
  bool done = false;
  std::chrono::steady_clock::time_point done_at;
};

std::shared_ptr<Work> enqueue(cudaStream_t stream, const char* what = "",
                              std::function<void()> run = nullptr);

// These fail with a kernel's fault, if one happens.
void finish(const std::shared_ptr<Work>& work);
void finish_unknown_to_host(const std::shared_ptr<Work>& work);
void finish_all();

}  // namespace texsim

struct CUstream_st {
  static inline uint64_t made = 0;

  uint64_t number = made++;
  unsigned flags = cudaStreamDefault;
  std::shared_ptr<texsim::Work> last;
  texsim::Origin origin;
};

struct CUevent_st {
  unsigned flags = cudaEventDefault;
  std::shared_ptr<texsim::Work> record;
  texsim::Origin origin;
};

namespace texsim {
CUstream_st& stream_of(cudaStream_t handle);
}
