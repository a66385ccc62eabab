// What include/texsim/thrust.h needs of the runtime.
#include <optional>

#include "device.h"
#include "host_access.h"
#include "kernel.h"

namespace texsim {

// As in that header, which needs Thrust.
struct ThrustCall {
  ThrustCall();
  ~ThrustCall();
};

namespace {
thread_local std::optional<DeviceView> thrust_view;
}

ThrustCall::ThrustCall() {
  if (running.worker || thrust_depth++ > 0) return;
  cudaStreamSynchronize(nullptr);
  device().mutex.lock();
  // Its stores go unseen.
  for (const auto& [start, memory] : device().allocations) memory->written.mark_all();
  thrust_view.emplace();
}

ThrustCall::~ThrustCall() {
  if (running.worker || --thrust_depth > 0) return;
  thrust_view.reset();
  device().mutex.unlock();
}

bool run_for_thrust(const std::function<void()>& body) {
  if (thrust_depth == 0) return false;
  const auto invoke = [](void (*)(), void* const* arguments) {
    (**static_cast<const std::function<void()>* const*>(*arguments))();
  };
  Launch launch{{nullptr, invoke, nullptr, 0, 0, 0}, 1, 1, 0, {}, device().work_issued, {}};
  const auto* address = &body;
  const void* const start = static_cast<const void*>(&address);
  launch.arguments.emplace_back(as_bytes(start), as_bytes(start) + sizeof(void*));
  api([&] {
    finish(enqueue(nullptr, "algorithm", [&] {
      device().fault = run_grid(launch);
      retire_shadows();
    }));
  });
  return true;
}

}  // namespace texsim
