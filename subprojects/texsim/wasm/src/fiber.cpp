#include "../host.h"
#include "block.h"

extern "C" {
void* emscripten_stack_get_current();
void _emscripten_stack_restore(void* top);
}

namespace texsim {

void Fiber::resume() {
  is_abandoned_ = false;
  if (!is_paused_) return run([](void* fiber) { static_cast<Fiber*>(fiber)->entry_(); });
  // A frame starts with the function that goes on.
  run([](void* fiber) {
    void* frame = static_cast<Fiber*>(fiber)->frame_;
    (*static_cast<void (**)(void*)>(frame))(frame);
  });
}

void Fiber::run(void (*function)(void*)) {
  // A paused kernel may refer to the copies of its arguments, which lie at the top.
  constexpr size_t kept_bytes = 64 << 10;
  void* outer = emscripten_stack_get_current();
  _emscripten_stack_restore(stack_top_ - (is_paused_ ? kept_bytes : 0));
  signal_ = host::guarded(function, this);
  _emscripten_stack_restore(outer);
  if (signal_ == 0 || is_abandoned_) return;
  run([](void* fiber) { stop_at_signal(static_cast<Fiber*>(fiber)->signal_, nullptr); });
}

void Fiber::suspend() {
  refuse_in_kernel(
      site_of_caller(),
      "in a browser a barrier that is reached by recursion, or through a pointer to a function");
}

// Unlike an exception, a trap runs no destructor.
void Fiber::abandon() {
  is_abandoned_ = true;
  __builtin_trap();
}

void* Fiber::frame(size_t bytes) const {
  if (bytes > own_bytes)
    refuse_in_kernel(running.worker->launch->site,
                     "in a browser a kernel with barriers and over 32 KiB of local variables");
  return frame_;
}

}  // namespace texsim

extern "C" void* texsim_frame(size_t bytes) {
  return texsim::current_runner("a kernel").fiber().frame(bytes);
}

extern "C" void texsim_pausing() { texsim::current_runner("a kernel").fiber().note_pause(); }
