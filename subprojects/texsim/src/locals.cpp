// Arrays that belong to one thread, and subscripts whose bounds the compiler knows.
#include <cstdlib>
#include <cstring>

#include "block.h"

namespace texsim {

LocalArray::LocalArray(void* start, void* initial, size_t bytes, const char* name) noexcept
    : start(start), bytes(bytes), name(name) {
  std::memcpy(start, initial, bytes);
  if (running.worker) outer = std::exchange(running.lane->arrays, this);
}

LocalArray::~LocalArray() {
  if (running.worker) running.lane->arrays = outer;
}

void reject_local(const LocalArray& array, const Access& access) {
  const Range range(array.start, array.bytes);
  note_access(rule::out_of_bounds, access, [&] {
    return describe_overrun(access, range, format("the local array %s", array.name));
  });
  if (!range.is_near(access.start + access.bytes, LocalArray::margin_bytes))
    current_runner("a local array").end_thread();
}

}  // namespace texsim

// What -fsanitize=bounds passes. A type's name looks like 'float[4][3]', with the quotes.
struct Subscript {
  texsim::Site site;
  const struct Type {
    uint16_t kind, size;
    char name[1];
  } *array, *index;
};

// This sees what no address shows: an index that leaves its row, or a struct's member.
extern "C" void __wrap___ubsan_handle_out_of_bounds(const Subscript* subscript, uintptr_t handle) {
  using namespace texsim;
  if (!running.worker) return;
  const char* type = subscript->array->name;
  const char* bracket = std::strchr(type, '[');
  const long long bound = bracket ? std::strtoll(bracket + 1, nullptr, 10) : 0;
  if (bound <= 1) return;  // A last member of one element stands for an array of any length.
  const uint64_t bits = sanitizer_value(handle, 1U << (subscript->index->size >> 1));
  const bool is_int = subscript->index->size >> 1 <= 5;
  const long long index = is_int ? static_cast<int>(bits) : static_cast<long long>(bits);
  note_access(
      rule::out_of_bounds, {nullptr, 0, reads, TEXSIM_CALLER},
      [&] { return format("uses index %lld in an array of type %s", index, type); }, true);
  // Further out, a store could reach another thread's stack with no check in its way.
  if (index < -2 || index > bound + 1) current_runner("an array").end_thread();
}
