// A kernel in progress: the launch, and the host threads that work through its blocks.
#pragma once

#include <texsim/device/launch.h>
#include <texsim/device/threads.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "counting.h"
#include "findings.h"
#include "objects.h"
#include "printed.h"
#include "races.h"

namespace texsim {

struct Launch {
  Kernel kernel;
  dim3 grid, block;
  size_t shared_bytes;
  Site site;
  unsigned long long issued_at;  // In the device's count of work.
  std::vector<std::vector<std::byte>> arguments;
};

// What a block finds or prints is kept until the kernel ends, and then told in the blocks' order.
struct Note {
  uint64_t block;
  const rule::Rule* rule;
  Site site;
  std::string text;
  bool is_vague;               // A later note on the same place and rule replaces it.
  std::string subject;         // See rule::Rule::Sameness.
  uint64_t unless_writes = 0;  // It is dropped if the kernel makes so many surface writes.
};

// What one of a block's threads has done.
struct Lane {
  const LocalArray* arrays = nullptr;
  bool is_busy = false;
  bool has_atomics = false;
};

struct Worker {
  const Launch* launch = nullptr;
  std::atomic<uint64_t> block = 0;
  cudaError_t fault = cudaSuccess;
  uint64_t faulted_block = 0;
  std::vector<Note> findings;
  Printed printed;
  struct {
    const char* what;
    Site site;
  } refusal{};
  std::vector<std::pair<const rule::Rule*, const void*>> noted_accesses;
  std::vector<SecondStore> second_stores;
  std::atomic<const void*> storing = nullptr;  // Checked, and perhaps not yet stored.

  // Whether this instruction has been noted under this rule before. Now it has.
  bool has_noted(const rule::Rule& rule, const Access& access);

  void begin_store(const void* address) {
    if (!second_stores.empty() && second_stores[0].access.start != address) compare_stores();
    storing.store(address, std::memory_order_release);
  }
  void finish_stores() {
    if (!second_stores.empty()) compare_stores();
    storing.store(nullptr, std::memory_order_release);
  }

  void begin(const Launch& next) {
    launch = &next;
    noted_accesses.clear();
    second_stores.clear();
    block = 0;
    fault = cudaSuccess;
    faulted_block = UINT64_MAX;
    refusal = {};
    findings.clear();
    printed = {};
  }
};

// Read at every fetch, load and store, so kept where one instruction reaches it.
struct Running {
  Worker* worker;   // Null outside a kernel.
  uint64_t launch;  // Numbered from 1; 0 outside a kernel.
  uint64_t fetches, surface_writes;
  const Object* object;  // The one that is being checked.
  const std::unique_ptr<Object>* objects;
  size_t object_count;
  bool is_alone;     // No other host thread works on this launch.
  bool has_atomics;  // In this block, on global memory. So every earlier block has finished.
  Range stacks;
  Lane* lane;
  Accessor accessor;
};
extern TEXSIM_PER_THREAD Running running;

// Whether texsimcc built the program with its memory checks.
inline bool has_instrumentation = false;

inline void (*fetch_observer)(const Fetch&) = nullptr;

// Runs every block, and returns the fault that ended the kernel, if any.
cudaError_t run_grid(const Launch& launch);

// If the address is global memory, waits until every earlier block has finished.
void take_turn(const void* address);
// Waits if another host thread, running this block, is about to store there.
void wait_for_store(unsigned block, const void* address);
// Whether any thread of the launch has called __threadfence.
bool has_fences();

// Runs a fetch or a surface access of Thrust's as a kernel of one thread. False outside Thrust.
bool run_for_thrust(const std::function<void()>& body);

// Ends the program unless a kernel is running on this thread.
Worker& current_worker(const char* caller);

bool already_noted(const rule::Rule& rule, Site site);

void add_note(const rule::Rule& rule, Site site, std::string text, bool is_vague);

// Reports a finding from inside a kernel. `message` is called only the first time.
template <class Message>
void note(const rule::Rule& rule, Site site, const Message& message, bool is_vague = false) {
  if (!already_noted(rule, site)) add_note(rule, site, message(), is_vague);
}

// "thread 3 of block (1, 2)"
std::string describe_thread();

// The same for a load or store. The message follows the name of the thread.
template <class Message>
void note_access(const rule::Rule& rule, const Access& access, const Message& message,
                 bool is_vague = false) {
  if (running.worker->has_noted(rule, access)) return;
  note(
      rule, Trace(access.caller).site(running.worker->launch->site),
      [&] { return describe_thread() + " " + message(); }, is_vague);
}

// Ends the kernel if the address is just below its threads' stacks.
void stop_at_stack_overflow(const void* address);
[[noreturn]] void fault_at(Site site, cudaError_t error, const char* cause);
[[noreturn]] void refuse_in_kernel(Site site, const char* what);

}  // namespace texsim
