// The order in which queued work runs.
#include <algorithm>

#include "device.h"
#include "host_access.h"

namespace texsim {
namespace {

// Past this, the oldest work runs, as the host would block on a GPU whose queue is full.
constexpr size_t max_pending = 256;

bool is_ready(const Work& work) {
  return !work.done && std::all_of(work.after.begin(), work.after.end(),
                                   [](const auto& earlier) { return earlier->done; });
}

void run(Work& work) {
  Work* outer = std::exchange(device().running_work, &work);
  if (work.run && device().fault == cudaSuccess) work.run();
  device().running_work = outer;
  work.done = true;
  work.done_at = std::chrono::steady_clock::now();
  work.run = nullptr;
  work.after.clear();
}

// Two streams that fill one place get the worst interleaving: both copies before either kernel.
void run_with_rivals(Work& work) {
  std::vector<Work*> rivals;
  for (const auto& other : device().pending) {
    if (work.destination && other->destination == work.destination && other.get() != &work &&
        is_ready(*other))
      rivals.push_back(other.get());
  }
  run(work);
  for (Work* rival : rivals) run(*rival);
}

void run_needed() {
  auto& pending = device().pending;
  for (auto work = pending.rbegin(); work != pending.rend(); ++work) {
    for (const auto& earlier : (*work)->after) {
      earlier->needed |= (*work)->needed;
      earlier->is_awaited |= (*work)->is_awaited;
    }
  }
  while (true) {
    const auto newest = std::find_if(pending.rbegin(), pending.rend(), [](const auto& work) {
      return work->needed && is_ready(*work);
    });
    if (newest == pending.rend()) break;
    run_with_rivals(*std::shared_ptr(*newest));
  }
  std::erase_if(pending, [](const auto& work) { return work->done; });
}

}  // namespace

std::shared_ptr<Work> enqueue(cudaStream_t handle, const char* what, std::function<void()> run) {
  Device& gpu = device();
  CUstream_st& stream = stream_of(handle);
  if (gpu.pending.size() >= max_pending) {
    for (size_t i = 0; i < max_pending / 2; ++i) gpu.pending[i]->needed = true;
    run_needed();
  }
  auto work = std::make_shared<Work>();
  work->run = std::move(run);
  work->what = what;
  work->stamp = {stream.number, gpu.work_issued++};
  work->clock = host_clock();
  work->clock.add(work->stamp);
  const auto wait_for = [&](const CUstream_st& other) {
    if (other.last) work->clock.add(other.last->clock);
    if (other.last && !other.last->done) work->after.push_back(other.last);
  };
  wait_for(stream);
  // The default stream and the blocking streams wait for each other.
  if (&stream == &gpu.legacy_stream) {
    work->clock.add(gpu.blocking_work);
    for (const auto& other : gpu.pending) {
      if (other->blocks_default_stream) work->after.push_back(other);
      other->blocks_default_stream = false;
    }
  } else if ((stream.flags & cudaStreamNonBlocking) == 0) {
    wait_for(gpu.legacy_stream);
    work->blocks_default_stream = true;
    gpu.blocking_work.add(work->clock);
  }
  ++host_rights_changed;
  gpu.pending.push_back(work);
  return stream.last = work;
}

void finish_unknown_to_host(const std::shared_ptr<Work>& work) {
  if (work) work->needed = true;
  run_needed();
  if (device().fault != cudaSuccess) fail(device().fault);
}

void finish(const std::shared_ptr<Work>& work) {
  if (work) work->is_awaited = true;
  finish_unknown_to_host(work);
  if (work) learn(work->clock);
}

void finish_all() {
  for (const auto& work : device().pending) work->needed = work->is_awaited = true;
  finish(nullptr);
  Clock all;
  all.add_all_before(device().work_issued);
  learn(all);
}

}  // namespace texsim
