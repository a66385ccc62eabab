#include "block.h"

#include <algorithm>
#include <cstring>

namespace texsim {
namespace {

constexpr unsigned max_threads = 1024;
constexpr size_t stack_bytes = Fiber::own_bytes;
constexpr size_t all_stacks_bytes = Fiber::common_bytes + max_threads * stack_bytes;
constexpr size_t argument_bytes = 256 << 10;

}  // namespace

BlockRunner::BlockRunner()
    : stacks_(reserve_pages(guard_bytes + all_stacks_bytes + argument_bytes)),
      fibers_(max_threads),
      threads_(max_threads),
      warps_(max_threads / warpSize),
      lanes_(max_threads) {
  mprotect(stacks_.get(), guard_bytes, PROT_NONE);
  madvise(stacks_.get(), guard_bytes + all_stacks_bytes, MADV_NOHUGEPAGE);
}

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
    fibers_[i].prepare(stacks_.get() + guard_bytes, i, run_threads);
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
      if (threads_[rank].state == Thread::released) go_on(rank);
    }
  }
  storing = nullptr;
  count_lanes();
  if (is_counting) count_block();
  if (fault == cudaSuccess) return;
  std::fill(threads_.begin(), threads_.end(), Thread());
  if (__asan_unpoison_memory_region) {  // The frames that were dropped never cleared their marks.
    __asan_unpoison_memory_region(stacks_.get() + guard_bytes, started_ * stack_bytes);
    __asan_unpoison_memory_region(fault_stack.pages.get(), FaultStack::bytes);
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
    if (self.active_->is_paused()) return;
    self.finish_stores();
  }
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

void BlockRunner::arrive(Thread::State state) {
  finish_stores();
  Thread& thread = threads_[running.accessor.thread];
  thread.state = state;
  thread.fiber = active_;
  thread.index = threadIdx;
  ++waiting_;
}

void BlockRunner::go_on(unsigned rank) {
  Thread& thread = threads_[rank];
  --waiting_;
  thread.state = Thread::not_waiting;
  threadIdx = thread.index;
  running.lane = &lanes_[rank];
  running.accessor.thread = rank;
  running.accessor.met_warp = running.accessor.time;
  resume(*thread.fiber);
  if (fault == cudaSuccess) finish_stores();
}

void BlockRunner::arrive_in_block(bool vote) {
  ++(vote ? votes_.yes : votes_.no);
  arrive(Thread::at_block);
}

void BlockRunner::release_block() {
  running.accessor.met_block = running.accessor.time;
  outcome_ = std::exchange(votes_, {});
  for (unsigned rank = 0; rank < count_; ++rank) {
    if (threads_[rank].state == Thread::at_block) threads_[rank].state = Thread::released;
  }
}

void BlockRunner::arrive_in_warp(unsigned mask, unsigned long long value) {
  const unsigned rank = thread_rank();
  threads_[rank].mask = mask;
  threads_[rank].value = value;
  ++waiting_in_warps_;
  arrive(Thread::at_warp);
}

const Warp& BlockRunner::values_of_warp() {
  const unsigned rank = running.accessor.thread;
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

bool arrive_in_block(bool vote) {
  current_runner("__syncthreads").arrive_in_block(vote);
  return true;
}

bool arrive_in_warp(unsigned mask, unsigned long long value) {
  current_runner("a warp function").arrive_in_warp(mask, value);
  return true;
}

void pause() noexcept { static_cast<BlockRunner*>(running.worker)->fiber().suspend(); }

Votes votes_of_block() { return static_cast<BlockRunner*>(running.worker)->votes_of_block(); }

const Warp& values_of_warp() { return static_cast<BlockRunner*>(running.worker)->values_of_warp(); }

}  // namespace texsim
