// texsimcc compiles with -fsanitize=thread and does not link that sanitizer's library. The compiler
// then calls these before each load and store that could reach beyond a function's own variables.
#include <texsim/device/atomics.h>

#include "block.h"
#include "host_access.h"
#include "quick_track.h"

namespace texsim {
namespace {

Region& last_region(const void* return_address) {
  return static_cast<BlockRunner*>(running.worker)->regions.last_of(return_address);
}

const LocalArray* missed_array(const void* start, size_t bytes) {
  for (const LocalArray* array = running.lane->arrays; array; array = array->outer) {
    const Range range(array->start, array->bytes);
    if (range.is_near(start, LocalArray::margin_bytes))
      return range.holds(start, bytes) ? nullptr : array;
  }
  return nullptr;
}

__attribute__((noinline)) void check(const void* start, size_t bytes, Kinds kind, Caller caller) {
  const Access access{static_cast<const std::byte*>(start), bytes, kind, caller};
  if (!running.worker) return check_host_access(access);
  if (running.stacks.contains(start)) return reject_local(*missed_array(start, bytes), access);
  Region& region = last_region(caller.return_address);
  if (!region.range.holds(start, bytes) &&
      !static_cast<BlockRunner*>(running.worker)->regions.search(access, region))
    return;
  running.lane->is_busy |= region.is_allocation;
  if (is_counting && region.is_allocation) count_access(access);
  if (region.shadow) track(region, access);
}

// Apart from screen(), so that the host's accesses do not pay for the registers that this needs.
template <size_t fixed_bytes, Kinds kind>
__attribute__((noinline)) void check_in_kernel(const void* start, size_t bytes, Caller caller) {
  if (fixed_bytes != 0) bytes = fixed_bytes;
  const Region& region = last_region(caller.return_address);
  if (!region.range.holds(start, bytes) || is_counting) return check(start, bytes, kind, caller);
  running.lane->is_busy |= region.is_allocation;
  if (region.shadow && !track_quickly(region, start, bytes, kind))
    check(start, bytes, kind, caller);
}

template <size_t fixed_bytes, Kinds kind>
__attribute__((always_inline)) inline void screen(const void* start, size_t bytes, Caller caller) {
  if (!running.worker) {
    if (is_watched(start)) check(start, bytes, kind, caller);
  } else if (!running.stacks.contains(start)) {
    check_in_kernel<fixed_bytes, kind>(start, bytes, caller);
  } else if (missed_array(start, bytes)) {
    check(start, bytes, kind, caller);
  }
}

}  // namespace

__attribute__((noinline)) void check_any(const void* start, size_t bytes, Kinds kind,
                                         Caller caller) {
  if (bytes == 0) return;
  if (kind == reads) return screen<0, reads>(start, bytes, caller);
  kind == writes ? screen<0, writes>(start, bytes, caller)
                 : screen<0, updates>(start, bytes, caller);
}

void begin_atomic(const void* address, size_t bytes) {
  take_turn(address);
  TEXSIM_CHECK(address, bytes, updates);
}

}  // namespace texsim

using namespace texsim;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define TEXSIM_HOOK(name, bytes, kind) \
  void __tsan_##name(const void* address) { TEXSIM_CHECK(address, bytes, kind); }
#define TEXSIM_QUICK_HOOK(name, bytes, kind) \
  void __tsan_##name(const void* address) { screen<bytes, kind>(address, bytes, TEXSIM_CALLER); }
#define TEXSIM_HOOKS(bytes)                        \
  TEXSIM_QUICK_HOOK(read##bytes, bytes, reads)     \
  TEXSIM_QUICK_HOOK(write##bytes, bytes, writes)   \
  TEXSIM_HOOK(unaligned_read##bytes, bytes, reads) \
  TEXSIM_HOOK(unaligned_write##bytes, bytes, writes)

// The compiler hands over the host's atomics whole.
#define TEXSIM_ATOMIC(T, bits, name, operation)                    \
  T __tsan_atomic##bits##_##name(T* address, T value, int) {       \
    note_host_synchronisation();                                   \
    return __atomic_##operation(address, value, __ATOMIC_SEQ_CST); \
  }
#define TEXSIM_COMPARE(T, bits, name)                                                             \
  int __tsan_atomic##bits##_compare_exchange_##name(T* address, T* expected, T value, int, int) { \
    note_host_synchronisation();                                                                  \
    return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST,         \
                                       __ATOMIC_SEQ_CST);                                         \
  }
#define TEXSIM_ATOMICS(T, bits)                                                             \
  TEXSIM_ATOMIC(T, bits, exchange, exchange_n)                                              \
  TEXSIM_ATOMIC(T, bits, fetch_add, fetch_add)                                              \
  TEXSIM_ATOMIC(T, bits, fetch_sub, fetch_sub)                                              \
  TEXSIM_ATOMIC(T, bits, fetch_and, fetch_and)                                              \
  TEXSIM_ATOMIC(T, bits, fetch_or, fetch_or)                                                \
  TEXSIM_ATOMIC(T, bits, fetch_xor, fetch_xor)                                              \
  TEXSIM_ATOMIC(T, bits, fetch_nand, fetch_nand)                                            \
  TEXSIM_COMPARE(T, bits, strong)                                                           \
  TEXSIM_COMPARE(T, bits, weak)                                                             \
  T __tsan_atomic##bits##_load(const T* address, int) {                                     \
    note_host_synchronisation();                                                            \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                      \
  }                                                                                         \
  void __tsan_atomic##bits##_store(T* address, T value, int) {                              \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                     \
  }                                                                                         \
  T __tsan_atomic##bits##_compare_exchange_val(T* address, T expected, T value, int, int) { \
    __tsan_atomic##bits##_compare_exchange_strong(address, &expected, value, 0, 0);         \
    return expected;                                                                        \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

void __tsan_init() { has_instrumentation = true; }

TEXSIM_HOOKS(1)
TEXSIM_HOOKS(2)
TEXSIM_HOOKS(4)
TEXSIM_HOOKS(8)
TEXSIM_HOOKS(16)
TEXSIM_HOOK(vptr_read, sizeof(void*), reads)
void __tsan_vptr_update(const void* address, const void*) {
  TEXSIM_CHECK(address, sizeof(void*), writes);
}

void __tsan_read_range(const void* address, size_t bytes) { TEXSIM_CHECK(address, bytes, reads); }
void __tsan_write_range(const void* address, size_t bytes) { TEXSIM_CHECK(address, bytes, writes); }

// NOLINTBEGIN(readability-non-const-parameter): the builtins write through them
TEXSIM_ATOMICS(uint8_t, 8)
TEXSIM_ATOMICS(uint16_t, 16)
TEXSIM_ATOMICS(uint32_t, 32)
TEXSIM_ATOMICS(uint64_t, 64)
// NOLINTEND(readability-non-const-parameter)
void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) {}

}  // extern "C"
