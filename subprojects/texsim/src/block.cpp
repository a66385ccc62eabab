#include "block.h"

#include <algorithm>
#include <cstring>

namespace texsim {
namespace {

constexpr unsigned max_threads = 1024;
// A GPU gives a thread at most 512 KiB. The odd amount spreads the stacks' tops over the cache.
constexpr size_t stack_bytes = (576 << 10) + 320;
constexpr size_t all_stacks_bytes = max_threads * stack_bytes;
constexpr size_t argument_bytes = 256 << 10;
constexpr size_t signal_stack_bytes = 256 << 10;

}  // namespace

BlockRunner::BlockRunner()
    : stacks_(map_pages(guard_bytes + all_stacks_bytes + argument_bytes)),
      signal_stack_(map_pages(signal_stack_bytes)),
      fibers_(max_threads),
      threads_(max_threads),
      warps_(max_threads / warpSize),
      lanes_(max_threads) {
  mprotect(stacks_.get(), guard_bytes, PROT_NONE);
  madvise(stacks_.get(), guard_bytes + all_stacks_bytes, MADV_NOHUGEPAGE);
}

stack_t BlockRunner::signal_stack() const { return {signal_stack_.get(), 0, signal_stack_bytes}; }

// The arguments lie beside the stacks, where a thread's loads need no check.
void BlockRunner::begin_launch() {
  running.stacks = {stacks_.get() + guard_bytes, all_stacks_bytes + argument_bytes};
  regions.begin_launch(launch->shared_bytes);
  arguments_.clear();
  std::byte* next = stacks_.get() + guard_bytes + all_stacks_bytes;
  for (const auto& argument : launch->arguments) {
    arguments_.push_back(std::memcpy(next, argument.data(), argument.size()));
    next += (argument.size() + 127) / 128 * 128;
  }
}

void BlockRunner::run_block() {
  count_ = blockDim.x * blockDim.y * blockDim.z;
  started_ = waiting_ = waiting_in_warps_ = 0;
  next_index_ = {};
  votes_ = {};
  running.has_atomics = false;
  running.accessor = {.block = static_cast<unsigned>(block & Cell::block_mask)};
  regions.begin_block();

  for (size_t i = 0; started_ < count_ && fault == cudaSuccess; ++i) {
    fibers_[i].prepare(stacks_.get() + guard_bytes + i * stack_bytes, stack_bytes, run_threads);
    resume(fibers_[i]);
  }
  while (waiting_ > 0 && fault == cudaSuccess) {
    printed.barrier();
    running.accessor.time = std::min(running.accessor.time + 1, Cell::last_time);
    if (waiting_in_warps_ == 0) {
      release_block();
    } else if (!release_warps(false)) {
      release_warps(true);
    }
    for (unsigned rank = 0; rank < count_ && fault == cudaSuccess; ++rank) {
      if (threads_[rank].state == Thread::released) resume(*threads_[rank].fiber);
    }
  }
  storing = nullptr;
  count_lanes();
  if (is_counting) count_block();
  if (fault == cudaSuccess) return;
  std::fill(threads_.begin(), threads_.end(), Thread());
  if (__asan_unpoison_memory_region) {  // The frames that were dropped never cleared their marks.
    __asan_unpoison_memory_region(stacks_.get() + guard_bytes, started_ * stack_bytes);
    __asan_unpoison_memory_region(signal_stack_.get(), signal_stack_bytes);
  }
}

void BlockRunner::run_threads() {
  auto& self = static_cast<BlockRunner&>(*running.worker);
  const Kernel& kernel = self.launch->kernel;
  const unsigned width = blockDim.x, height = blockDim.y;
  while (self.started_ < self.count_) {
    // Field by field, since a load that spans a fresh store has to wait for it.
    volatile uint3& next = self.next_index_;
    const unsigned x = next.x, y = next.y, z = next.z;
    threadIdx = {x, y, z};
    next.x = x + 1 == width ? 0 : x + 1;
    if (x + 1 == width) next.y = y + 1 == height ? 0 : y + 1;
    if (x + 1 == width && y + 1 == height) next.z = z + 1;
    running.lane = &(self.lanes_[self.started_] = {});
    running.accessor.thread = self.started_++;
    kernel.invoke(kernel.body, self.arguments_.data());
    self.finish_stores();
  }
  self.active_->abandon();
}

void BlockRunner::count_lanes() {
  for (unsigned first = 0; first < started_; first += warpSize) {
    unsigned busy = 0;
    for (unsigned rank = first; rank < std::min(first + warpSize, started_); ++rank)
      busy += lanes_[rank].is_busy;
    lanes.busy += busy;
    lanes.warps += busy != 0;
  }
}

void BlockRunner::resume(Fiber& fiber) {
  active_ = &fiber;
  fiber.resume();
  active_ = nullptr;
}

void BlockRunner::stop(cudaError_t error) {
  fault = error;
  active_->abandon();
}

void BlockRunner::end_thread() {
  finish_stores();
  active_->abandon();
}

void BlockRunner::wait(Thread::State state) {
  finish_stores();
  const uint3 index = threadIdx;
  const unsigned rank = running.accessor.thread;
  Thread& thread = threads_[rank];
  thread.state = state;
  thread.fiber = active_;
  ++waiting_;
  active_->suspend();
  --waiting_;
  thread.state = Thread::not_waiting;
  threadIdx = index;
  running.lane = &lanes_[rank];
  running.accessor.thread = rank;
  running.accessor.met_warp = running.accessor.time;
}

Votes BlockRunner::meet_block(bool vote) {
  ++(vote ? votes_.yes : votes_.no);
  wait(Thread::at_block);
  return outcome_;
}

void BlockRunner::release_block() {
  running.accessor.met_block = running.accessor.time;
  outcome_ = std::exchange(votes_, {});
  for (unsigned rank = 0; rank < count_; ++rank) {
    if (threads_[rank].state == Thread::at_block) threads_[rank].state = Thread::released;
  }
}

const Warp& BlockRunner::meet_warp(unsigned mask, unsigned long long value) {
  const unsigned rank = thread_rank();
  threads_[rank].mask = mask;
  threads_[rank].value = value;
  ++waiting_in_warps_;
  wait(Thread::at_warp);
  --waiting_in_warps_;
  Warp& warp = warps_[rank / warpSize];
  warp.present = threads_[rank].mask;
  return warp;
}

// Lanes go on together once every lane in their mask has arrived with that mask, or has returned.
bool BlockRunner::release_warps(bool even_if_incomplete) {
  bool any = false;
  for (unsigned rank = 0; rank < count_; ++rank) {
    if (threads_[rank].state != Thread::at_warp) continue;
    Thread* lanes = &threads_[rank - rank % warpSize];
    const unsigned mask = threads_[rank].mask;
    unsigned arrived = 1U << rank % warpSize;
    unsigned alive = 0;
    for (int i = 0; i < warpSize; ++i) {
      if (lanes[i].state != Thread::not_waiting) alive |= 1U << i;
      if (lanes[i].state == Thread::at_warp && lanes[i].mask == mask) arrived |= mask & 1U << i;
    }
    if ((mask & alive & ~arrived) != 0 && !even_if_incomplete) continue;
    for (int i = 0; i < warpSize; ++i) {
      if ((arrived >> i & 1) == 0) continue;
      lanes[i].state = Thread::released;
      lanes[i].mask = arrived;
      warps_[rank / warpSize].values[i] = lanes[i].value;
    }
    any = true;
  }
  return any;
}

Votes meet_block(bool vote) { return current_runner("__syncthreads").meet_block(vote); }
const Warp& meet_warp(unsigned mask, unsigned long long value) {
  return current_runner("a warp function").meet_warp(mask, value);
}

}  // namespace texsim
