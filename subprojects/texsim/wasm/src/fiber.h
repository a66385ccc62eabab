// WebAssembly cannot switch stacks. So texsimcc makes a kernel that waits into a coroutine, which
// returns when it pauses and keeps its variables in a frame. All fibers then share one stack.
#pragma once

#include <cstddef>

namespace texsim {

class Fiber {
 public:
  static constexpr size_t own_bytes = 32 << 10, common_bytes = 1 << 20;

  // `stacks` has the common bytes, and then each fiber's own.
  void prepare(std::byte* stacks, size_t number, void (*entry)()) {
    stack_top_ = stacks + common_bytes;
    frame_ = stack_top_ + number * own_bytes;
    entry_ = entry;
    is_paused_ = false;
  }

  void resume();
  // Reached only where texsimcc could not make the coroutine.
  [[noreturn]] static void suspend();
  [[noreturn]] void abandon();

  // Whether a kernel that has returned has yet to finish.
  bool is_paused() const { return is_paused_; }

  // For the coroutine.
  void* frame(size_t bytes) const;
  void note_pause() { is_paused_ = true; }

 private:
  void run(void (*function)(void*));

  std::byte *stack_top_ = nullptr, *frame_ = nullptr;
  void (*entry_)() = nullptr;
  bool is_paused_ = false, is_abandoned_ = false;
  int signal_ = 0;
};

}  // namespace texsim
