// What an address means to a kernel.
#pragma once

#include <map>
#include <vector>

#include "memory.h"
#include "shadow.h"

namespace texsim {

struct SharedVariable {
  static constexpr size_t margin_bytes = 64 << 10;

  SharedVariable(size_t bytes, std::string name);

  Pages pages;
  Range range;
  std::string name;
  Shadow shadow;
};

// A range that a kernel may use. Without a shadow it is constant, or the thread's own.
struct alignas(64) Region {
  Range range;
  Shadow* shadow = nullptr;
  Memory* memory = nullptr;
  const SharedVariable* shared = nullptr;
  bool is_allocation = false;

  std::string name() const { return shared ? shared->name : memory->describe(); }
};

// The regions that one host thread has met in this launch, and its shared memory.
class Regions {
 public:
  Regions();

  void begin_launch(size_t dynamic_shared_bytes);
  void begin_block();

  // The region that this instruction used last, which may be empty.
  Region& last_of(const void* return_address) {
    return by_caller_[reinterpret_cast<uintptr_t>(return_address) / 4 % std::size(by_caller_)];
  }

  // False if the access is invalid. It has then been reported, and if a GPU would fault, or the
  // access could harm this process, the kernel has ended.
  bool search(const Access& access, Region& found);

  void* shared(const void* variable, size_t bytes, const char* name);
  void* dynamic_shared() const { return dynamic_.pages.get() + SharedVariable::margin_bytes; }

 private:
  bool search_shared(SharedVariable& variable, const Access& access, Region& found);

  Region by_caller_[256];
  std::vector<Region> met_;
  std::map<const void*, SharedVariable> shared_;
  SharedVariable dynamic_;
};

// The running launch's record of a piece of memory, made at first use.
Shadow& shadow_of(Memory& memory);
// Hands those records on to the search for races between streams, and drops them.
void retire_shadows();

// Memory that a kernel gets from malloc or new.
void add_device_heap(const void* start, size_t bytes);
void remove_device_heap(const void* start);

// A kernel's argument that is the address of a host constant or of a stand-in has this bit set.
inline constexpr uintptr_t host_pointer_mark = uintptr_t{2} << platform::address_bits;
bool is_host_static(const void* address);

// For an access in the margin of one of the thread's arrays.
void reject_local(const LocalArray& array, const Access& access);

}  // namespace texsim
