#include "memory.h"

#include <cuda_runtime_api.h>
#include <texsim/device/launch.h>

#include "arena.h"
#include "device.h"
#include "host_access.h"

namespace texsim {
namespace {

constexpr size_t max_freed = 128;

// An array that takes the place of a freed one shows through that one's texture objects.
Pages pages_for_array(size_t bytes) {
  auto& candidates = device().freed_under_objects;
  std::erase_if(candidates, [](const std::weak_ptr<Memory>& freed) {
    return freed.expired() || freed.lock()->live_objects == 0;
  });
  for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
    const std::shared_ptr<Memory> freed = candidate->lock();
    if (freed->bytes != bytes) continue;
    candidates.erase(candidate);
    return freed->pages;
  }
  Pages pages = map_pages(bytes);
  madvise(pages.get(), bytes, MADV_HUGEPAGE);
  return pages;
}

}  // namespace

std::shared_ptr<Memory> allocate(Memory::Kind kind, size_t bytes) {
  const size_t left = properties().totalGlobalMem - device().bytes_in_use;
  if (bytes > left)
    deny(refusal::out_of_memory, format("it asks for %zu bytes, and %zu are free", bytes, left),
         bytes > SIZE_MAX / 2 ? "the size is negative, or has overflowed" : nullptr);
  auto memory = std::make_shared<Memory>();
  memory->kind = kind;
  memory->bytes = bytes;
  // The host writes the other kinds unseen.
  if (kind == Memory::device || kind == Memory::array) memory->written.reset(bytes);
  if (kind == Memory::array) memory->pages = pages_for_array(bytes);
  memory->base = memory->pages ? memory->pages.get() : arena().allocate(bytes);
  if (kind != Memory::array) device().allocations[memory->base] = memory;
  device().bytes_in_use += bytes;
  return memory;
}

void release(Memory& memory) {
  memory.freed = true;
  memory.kept_shadow.reset();
  memory.freed_at = call_site();
  if (memory.kind != Memory::registered) device().bytes_in_use -= memory.bytes;
  ++host_rights_changed;
  if (memory.is_in_arena()) {
    if (memory.bytes > chunk_bytes / 2) madvise(memory.base, memory.bytes, MADV_DONTNEED);
    device().freed.push_back(memory.shared_from_this());
    forget_freed(max_freed);
  }
  if (memory.kind == Memory::array && memory.live_objects > 0)
    device().freed_under_objects.push_back(memory.weak_from_this());
  if (memory.kind != Memory::array)
    device().allocations.erase(device().allocations.find(memory.base));
}

void forget_freed(size_t keep) {
  auto& freed = device().freed;
  size_t bytes = 0;
  for (const auto& memory : freed) bytes += memory->bytes;
  for (; freed.size() > keep || bytes > properties().totalGlobalMem; freed.pop_front()) {
    arena().release(freed.front()->base, freed.front()->bytes);
    bytes -= freed.front()->bytes;
  }
}

std::string Memory::describe() const {
  if (!name.empty()) return name;
  return format("the %s at %s",
                kind == array        ? "array made"
                : kind == registered ? "memory registered"
                                     : "allocation made",
                texsim::describe(origin.site).c_str());
}

Memory* memory_near(const void* address) {
  const auto is_near = [address](const Memory& memory) {
    return memory.range().is_near(address, memory.is_in_arena() ? Arena::margin(memory.bytes) : 0);
  };
  const auto& all = device().allocations;
  const auto next = all.upper_bound(static_cast<const std::byte*>(address));
  if (next != all.begin() && is_near(*std::prev(next)->second))
    return std::prev(next)->second.get();
  if (next != all.end() && is_near(*next->second)) return next->second.get();
  for (const auto& memory : device().freed) {
    if (is_near(*memory)) return memory.get();
  }
  return nullptr;
}

const Memory* variable_beside(const void* address) {
  for (size_t margin = 4; margin <= Gaps::bytes; margin *= 2) {
    for (const Memory* variable : device().symbols) {
      if (variable->range().is_near(address, margin)) return variable;
    }
  }
  return nullptr;
}

Memory* memory_at(const void* address) {
  const auto after = device().allocations.upper_bound(static_cast<const std::byte*>(address));
  if (after == device().allocations.begin()) return nullptr;
  Memory& memory = *std::prev(after)->second;
  return memory.holds(address, 1) ? &memory : nullptr;
}

Memory* device_memory_at(const void* address) {
  Memory* memory = memory_at(address);
  return memory && (memory->kind != Memory::symbol || memory->address_was_given) ? memory : nullptr;
}

Symbol::Symbol(const volatile void* address, size_t bytes, Space space, const char* name) {
  auto memory = std::make_shared<Memory>();
  memory->kind = Memory::symbol;
  memory->base = as_bytes(address);
  memory->bytes = bytes;
  memory->address_was_given = space == managed;
  memory->space = space;
  memory->name = format("the device variable %s", name);
  if (space == Space::device && bytes <= max_table_bytes) memory->separate_values();
  Device& gpu = texsim::device();
  const std::lock_guard lock(gpu.mutex);
  watched_variables.widen(memory->base, bytes);
  if (gpu.allocations.emplace(memory->base, memory).second) gpu.symbols.push_back(memory.get());
}

Gaps::Gaps(const char* zeroed, const char* initialised, const char* constant) {
  const std::lock_guard lock(device().mutex);
  device().gaps.insert({as_bytes(zeroed), as_bytes(initialised), as_bytes(constant)});
}

void Memory::separate_values() {
  if (!other_value.empty()) return;
  other_value.assign(base, base + bytes);
  initial_value = other_value;
}

Memory& symbol_at_address(const void* symbol) {
  Memory* memory = memory_at(symbol);
  TEXSIM_REQUIRE(memory && memory->kind == Memory::symbol && memory->base == symbol, not_a_symbol,
                 "the symbol is not a variable on the device");
  return *memory;
}

DeviceView::DeviceView() : pieces_(device().symbols) { swap_values(); }

DeviceView::DeviceView(Memory* first, Memory* second) {
  if (first) pieces_.push_back(first);
  if (second && second != first) pieces_.push_back(second);
  swap_values();
}

DeviceView::~DeviceView() { swap_values(); }

void DeviceView::swap_values() {
  for (Memory* piece : pieces_)
    std::swap_ranges(piece->other_value.begin(), piece->other_value.end(), piece->base);
}

}  // namespace texsim
