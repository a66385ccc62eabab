// Every piece of memory that the device can reach.
#pragma once

#include <texsim/device/launch.h>

#include <memory>
#include <vector>

#include "findings.h"
#include "uses.h"
#include "written.h"

namespace texsim {

class Shadow;

struct Memory : std::enable_shared_from_this<Memory> {
  enum Kind { device, pinned, registered, managed, array, symbol };

  static inline uint64_t made = 0;

  uint64_t number = made++;
  Kind kind = device;
  std::string name;  // A variable's, or one that a harness gave.
  std::byte* base = nullptr;
  size_t bytes = 0;
  Pages pages;  // Empty if the arena or the program owns the bytes.
  Written written;
  Origin origin;
  bool freed = false;
  Site freed_at;
  int live_objects = 0;

  // On a GPU, a __device__ variable's name means one thing in a kernel and a useless stand-in on
  // the host. Here the two values change places whenever the device is at work. A large variable
  // has one value until the host touches it.
  Symbol::Space space = Symbol::device;
  std::vector<std::byte> other_value, initial_value;
  bool address_was_given = false;

  std::vector<Use> uses;
  std::vector<HostUse> host_uses;

  std::shared_ptr<Shadow> kept_shadow;

  // While a kernel runs.
  std::atomic<Shadow*> shadow = nullptr;
  std::vector<std::byte> cached;  // What its textures read, if it could also write here.
  std::atomic<uint64_t> fetched_unseen_in = 0;  // A launch whose fetches skip the shadow.
  std::atomic<const char*> fetch_file = nullptr;
  std::atomic<int> fetch_line = 0;

  void note_fetch(Site site) {
    if (fetch_line == site.line) return;
    fetch_file = site.file;
    fetch_line = site.line;
  }
  Site last_fetch() const { return {fetch_file, fetch_line}; }

  void separate_values();
  std::string describe() const;
  bool is_in_arena() const { return kind == device || kind == pinned || kind == managed; }
  Range range() const { return {base, bytes}; }
  bool holds(const void* start, size_t count) const {
    const size_t offset = reinterpret_cast<size_t>(start) - reinterpret_cast<size_t>(base);
    return offset <= bytes && count <= bytes - offset;
  }
};

// Larger variables and allocations are taken for data: they are not searched for pointers and
// handles.
inline constexpr size_t max_table_bytes = 4096;

inline std::byte* as_bytes(const volatile void* address) {
  return const_cast<std::byte*>(static_cast<const volatile std::byte*>(address));
}

// These saturate, so that an absurd size is refused and does not wrap round to a small one.
inline size_t product(size_t a, size_t b) {
  return __builtin_mul_overflow(a, b, &a) ? SIZE_MAX : a;
}
inline size_t sum(size_t a, size_t b) { return __builtin_add_overflow(a, b, &a) ? SIZE_MAX : a; }

// Counts towards the device's capacity. An array gets no address that the program can use.
std::shared_ptr<Memory> allocate(Memory::Kind kind, size_t bytes);
void release(Memory& memory);

// What an address points into, or null.
Memory* memory_at(const void* address);
// The same, but not a variable whose address the program took on the host.
Memory* device_memory_at(const void* address);
// What an address points into or just outside, even if that was freed lately.
Memory* memory_near(const void* address);
// The device variable that an address misses by least, if that is little.
const Memory* variable_beside(const void* address);
// Lets the addresses of what was freed be given out again.
void forget_freed(size_t keep = 0);

Memory& symbol_at_address(const void* symbol);

// Gives device variables their values on the device: all of them, or up to two.
class DeviceView {
 public:
  DeviceView();
  DeviceView(Memory* first, Memory* second);
  DeviceView(const DeviceView&) = delete;
  DeviceView& operator=(const DeviceView&) = delete;
  ~DeviceView();

 private:
  void swap_values();

  std::vector<Memory*> pieces_;
};

}  // namespace texsim
