// Runs the threads of one block on one host thread. They run one after another on a single fiber;
// only a thread that must wait keeps that fiber, and the next thread then gets a new one.
#pragma once

#include <csignal>
#include <vector>

#include "faults.h"
#include "fiber.h"
#include "kernel.h"
#include "pages.h"

namespace texsim {

class BlockRunner : public Worker {
 public:
  static constexpr size_t guard_bytes = 16 << 20;  // Below the stacks.

  BlockRunner();

  void begin_launch();
  void run_block();

  // Called by the kernel's threads.
  void arrive_in_block(bool vote);
  void arrive_in_warp(unsigned mask, unsigned long long value);
  Fiber& fiber() const { return *active_; }
  Votes votes_of_block() const { return outcome_; }
  const Warp& values_of_warp();
  [[noreturn]] void stop(cudaError_t error);
  [[noreturn]] void end_thread();
  bool is_in_thread() const { return active_ != nullptr; }

  const FaultStack fault_stack;
  Regions regions;
  Lanes lanes{};

 private:
  struct Thread {
    enum State { not_waiting, at_block, at_warp, released };
    State state = not_waiting;
    Fiber* fiber = nullptr;
    uint3 index{};
    unsigned mask = 0;
    unsigned long long value = 0;
  };

  static void run_threads();
  void resume(Fiber& fiber);
  void arrive(Thread::State state);
  void go_on(unsigned rank);
  bool release_warps(bool even_if_incomplete);
  void release_block();
  void count_lanes();

  Pages stacks_;
  std::vector<Fiber> fibers_;
  std::vector<Thread> threads_;
  std::vector<Warp> warps_;
  std::vector<Lane> lanes_;
  std::vector<void*> arguments_;
  Fiber* active_ = nullptr;
  unsigned count_ = 0, started_ = 0, waiting_ = 0, waiting_in_warps_ = 0;
  uint3 next_index_{};
  Votes votes_{}, outcome_{};
};

inline BlockRunner& current_runner(const char* caller) {
  return static_cast<BlockRunner&>(current_worker(caller));
}

}  // namespace texsim
