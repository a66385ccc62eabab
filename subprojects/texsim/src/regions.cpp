#include "regions.h"

#include <cstring>
#include <mutex>

#include "arena.h"
#include "block.h"
#include "device.h"

namespace texsim {
namespace {

constexpr size_t max_shared_bytes = 227 << 10;

constexpr size_t max_kept_shadow_bytes = 32 << 20;

// For what the host threads of one launch add to.
std::mutex launch_mutex;
std::vector<Memory*> shadowed;

Range device_heap_at(const void* address) {
  const std::lock_guard lock(launch_mutex);
  const auto next = device().heap.upper_bound(address);
  if (next == device().heap.begin()) return {};
  return {std::prev(next)->first, std::prev(next)->second};
}

Range gap_at(const std::byte* address) {
  const auto next = device().gaps.upper_bound(address);
  return next == device().gaps.begin() ? Range() : Range(*std::prev(next), Gaps::bytes);
}

// The program's constants, as far as the gaps round its constant device variables.
Range literals_at(const void* address) {
  const Range all = constants_at(address);
  const auto* byte = static_cast<const std::byte*>(address);
  const Range before = gap_at(byte);
  const auto after = device().gaps.upper_bound(byte);
  Range range;
  range.start = std::max(all.start, before.start + before.bytes);
  uintptr_t end = all.start + all.bytes;
  if (after != device().gaps.end()) end = std::min(end, reinterpret_cast<uintptr_t>(*after));
  range.bytes = end > range.start ? end - range.start : 0;
  return range;
}

[[noreturn]] void stop(const rule::Rule& rule, const Access& access, std::string text) {
  note_access(rule, access, [&] {
    return text +
           "; the kernel stops, and the next call that waits returns cudaErrorIllegalAddress";
  });
  std::string().swap(text);  // This frame is dropped without being unwound.
  fault(cudaErrorIllegalAddress);
}

// A GPU faults only where it has mapped no chunk.
bool lets_pass(const Memory& memory, const Access& access) {
  if (!memory.is_in_arena())
    return gap_at(access.start).holds(access.start, access.bytes) ||
           (access.kind == reads && access.bytes <= 32);
  if (memory.bytes <= chunk_bytes / 2)
    return memory.range().is_near(access.start + access.bytes, Arena::margin(memory.bytes));
  return !memory.freed &&
         Range(memory.base, round_up(memory.bytes, chunk_bytes)).holds(access.start, access.bytes);
}

void reject(const Memory& memory, const Access& access) {
  const rule::Rule& rule = memory.freed ? rule::freed_memory : rule::out_of_bounds;
  const auto text = [&] {
    return memory.freed ? describe_access(access, memory.range(), memory.describe()) +
                              ", which was freed at " + describe(memory.freed_at)
                        : describe_overrun(access, memory.range(), memory.describe());
  };
  if (!lets_pass(memory, access)) stop(rule, access, text());
  note_access(rule, access, [&] { return text() + "; a GPU can let that pass in silence"; });
}

[[noreturn]] void reject_stray(const Access& access) {
  stop_at_stack_overflow(access.start);
  const uint64_t number = reinterpret_cast<uintptr_t>(access.start) & ~host_pointer_mark;
  const bool is_wild =
      number < 1 << 20 || number >> platform::address_bits != 0 || arena().contains(access.start);
  stop(is_wild ? rule::kernel_fault : rule::host_pointer, access,
       format(is_wild ? "%s address %#llx, which is in no allocation"
                      : "%s address %#llx, which is the host's memory and not the device's",
              verb_for(access.kind), static_cast<unsigned long long>(number)));
}

}  // namespace

SharedVariable::SharedVariable(size_t bytes, std::string name)
    : pages(map_pages(bytes + 2 * margin_bytes)),
      range(pages.get() + margin_bytes, bytes),
      name(std::move(name)),
      shadow(bytes) {}

Regions::Regions() : dynamic_(max_shared_bytes, "the dynamic shared memory") {}

void Regions::begin_launch(size_t dynamic_shared_bytes) {
  begin_block();
  met_.clear();
  std::fill_n(by_caller_, std::size(by_caller_), Region());
  dynamic_.range.bytes = dynamic_shared_bytes;
}

void Regions::begin_block() {
  for (const Region& region : met_) {
    if (region.shared) region.shadow->clear();
  }
}

void* Regions::shared(const void* variable, size_t bytes, const char* name) {
  const auto found = shared_.try_emplace(variable, bytes, format("__shared__ %s", name)).first;
  return found->second.pages.get() + SharedVariable::margin_bytes;
}

bool Regions::search_shared(SharedVariable& variable, const Access& access, Region& found) {
  if (!variable.range.holds(access.start, access.bytes)) {
    const auto text = [&] { return describe_overrun(access, variable.range, variable.name); };
    if (!variable.range.is_near(access.start + access.bytes, SharedVariable::margin_bytes))
      stop(rule::out_of_bounds, access, text());
    note_access(rule::out_of_bounds, access, text);
    return false;
  }
  found = met_.emplace_back(Region{variable.range, &variable.shadow, nullptr, &variable});
  // The launch counted only what the kernel itself declares.
  size_t bytes = dynamic_.range.bytes;
  for (const Region& region : met_)
    bytes += region.shared && region.shared != &dynamic_ ? region.range.bytes : 0;
  if (bytes >
      std::max(shared_limit(running.worker->launch->kernel), properties().sharedMemPerBlock))
    stop(rule::kernel_fault, access, "brings the block's shared memory above its limit");
  return true;
}

bool Regions::search(const Access& access, Region& found) {
  for (const Region& region : met_) {
    if (!region.range.holds(access.start, access.bytes)) continue;
    found = region;
    return true;
  }
  if (dynamic_.range.is_near(access.start, SharedVariable::margin_bytes))
    return search_shared(dynamic_, access, found);
  for (auto& [key, variable] : shared_) {
    if (variable.range.is_near(access.start, SharedVariable::margin_bytes))
      return search_shared(variable, access, found);
  }
  if (device().host_statics_in_copies.contains(access.start)) reject_stray(access);
  if (Memory* memory = memory_near(access.start)) {
    if (memory->freed || !memory->holds(access.start, access.bytes)) {
      reject(*memory, access);
      return false;
    }
    found = met_.emplace_back(Region{memory->range(), &shadow_of(*memory), memory, nullptr,
                                     memory->kind != Memory::symbol});
    return true;
  }
  for (const auto own_at : {literals_at, thread_locals_at, device_heap_at}) {
    const Range range = own_at(access.start);
    if (!range.holds(access.start, access.bytes)) continue;
    found = {range};
    if (own_at == literals_at && !device().host_statics_in_copies.empty()) {
      found = {{access.start, access.bytes}};
    } else if (own_at != device_heap_at) {
      met_.push_back(found);
    }
    return true;
  }
  if (const Memory* variable = variable_beside(access.start)) {
    reject(*variable, access);
    return false;
  }
  reject_stray(access);
}

Shadow& shadow_of(Memory& memory) {
  if (Shadow* shadow = memory.shadow.load(std::memory_order_acquire)) return *shadow;
  const std::lock_guard lock(launch_mutex);
  if (!memory.shadow) {
    if (!memory.kept_shadow) memory.kept_shadow = std::make_shared<Shadow>(memory.bytes);
    memory.shadow = memory.kept_shadow.get();
    shadowed.push_back(&memory);
  }
  return *memory.shadow;
}

void retire_shadows() {
  std::vector<Memory*> all = std::exchange(shadowed, {});
  std::ranges::sort(all, {}, &Memory::number);
  for (Memory* memory : all) {
    Runs runs = memory->shadow.exchange(nullptr)->runs();
    // Mapping it afresh costs a small kernel more than its own work.
    if (memory->bytes <= max_kept_shadow_bytes) {
      memory->kept_shadow->clear();
    } else {
      memory->kept_shadow.reset();
    }
    bool was_written = false;
    for (const Run& run : runs) {
      if (run.kinds != reads) memory->written.mark(run.begin, run.end - run.begin);
      was_written |= run.kinds != reads;
    }
    if (memory->fetched_unseen_in == device().launches && was_written)
      announce_refusal(device().running_work->site,
                       "a kernel that writes memory which it also fetches from, when it finds the "
                       "pointer or the handle in a table of more than 4 KiB");
    add_use(*memory, std::move(runs));
  }
}

void add_device_heap(const void* start, size_t bytes) {
  const std::lock_guard lock(launch_mutex);
  device().heap[start] = bytes;
}

void remove_device_heap(const void* start) {
  const std::lock_guard lock(launch_mutex);
  device().heap.erase(start);
}

bool is_host_static(const void* address) {
  if (const Memory* memory = memory_at(address)) return memory != device_memory_at(address);
  return reinterpret_cast<uintptr_t>(address) >= platform::lowest_constant &&
         constants_at(address).bytes != 0 && !is_code(address);
}

bool add_device_static(const volatile void* start, size_t bytes) {
  add_device_heap(as_bytes(start), bytes);
  return true;
}

void* shared_memory(const void* variable, size_t bytes, const char* name) {
  return current_runner("__shared__ memory").regions.shared(variable, bytes, name);
}

void* dynamic_shared_memory() {
  return current_runner("__shared__ memory").regions.dynamic_shared();
}

}  // namespace texsim
