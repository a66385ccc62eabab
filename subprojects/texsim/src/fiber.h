// A stack of its own for code that must wait at a barrier.
#pragma once

// Boost's public fiber unwinds its stack when dropped, which a kernel that has faulted cannot do.
#include <cstddef>

// Null unless the program has AddressSanitizer, which must be told of every change of stack.
extern "C" {
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void* start, size_t bytes);
__attribute__((weak)) void __sanitizer_start_switch_fiber(void** saved, const void* stack,
                                                          size_t bytes);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void* saved, const void** stack,
                                                           size_t* bytes);
}

#ifdef __wasm__
#include "../wasm/src/fiber.h"
#else
#include <boost/context/detail/fcontext.hpp>

namespace texsim {

class Fiber {
 public:
  // A GPU gives a thread at most 512 KiB. The odd amount spreads the stacks' tops over the cache.
  static constexpr size_t own_bytes = (576 << 10) + 320, common_bytes = 0;

  // `stacks` has the common bytes, and then each fiber's own.
  void prepare(std::byte* stacks, size_t number, void (*entry)()) {
    std::byte* stack = stacks + number * own_bytes;
    own_ = {boost::context::detail::make_fcontext(stack + own_bytes, own_bytes, start), stack,
            own_bytes};
    entry_ = entry;
  }

  void resume() { switch_to(own_); }
  void suspend() { switch_to(caller_); }
  // Whether a kernel that has returned has yet to finish. Here it returns only at its end.
  bool is_paused() const {
    return false;
  }  // NOLINT(readability-convert-member-functions-to-static)

  [[noreturn]] void abandon() {
    if (__sanitizer_start_switch_fiber)
      __sanitizer_start_switch_fiber(nullptr, caller_.stack, caller_.bytes);
    boost::context::detail::jump_fcontext(caller_.registers, this);
    __builtin_unreachable();
  }

 private:
  struct Place {
    boost::context::detail::fcontext_t registers;
    const void* stack;
    size_t bytes;
  };

  static void start(boost::context::detail::transfer_t from) {
    auto& fiber = *static_cast<Fiber*>(from.data);
    arrive(nullptr, fiber.caller_, from);
    fiber.entry_();
    fiber.abandon();
  }

  void switch_to(Place& other) {
    void* saved = nullptr;
    if (__sanitizer_start_switch_fiber)
      __sanitizer_start_switch_fiber(&saved, other.stack, other.bytes);
    const auto from = boost::context::detail::jump_fcontext(other.registers, this);
    arrive(saved, other, from);
  }

  static void arrive(void* saved, Place& left, boost::context::detail::transfer_t from) {
    left.registers = from.fctx;
    if (__sanitizer_finish_switch_fiber)
      __sanitizer_finish_switch_fiber(saved, &left.stack, &left.bytes);
  }

  Place own_{}, caller_{};
  void (*entry_)() = nullptr;
};

}  // namespace texsim
#endif
