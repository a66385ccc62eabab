// The runtime calls that allocate, free and describe linear memory.
#include "arena.h"
#include "device.h"
#include "host_access.h"

namespace texsim {
namespace {

void* allocate_bytes(Memory::Kind kind, size_t bytes) {
  return bytes == 0 ? nullptr : allocate(kind, bytes)->base;
}

const char* origin_of(const Memory& memory) {
  static const char* const calls[] = {"cudaMalloc",        "cudaMallocHost",  "cudaHostRegister",
                                      "cudaMallocManaged", "cudaMallocArray", "a declaration"};
  return calls[memory.kind];
}

Memory& allocation_at(const void* pointer, Memory::Kind kind, Memory::Kind other_kind) {
  Memory* memory = memory_at(pointer);
  if (!memory && device().arrays.find(static_cast<cudaArray_const_t>(pointer)))
    deny(refusal::wrong_memory, "the pointer is an array's handle", "that needs cudaFreeArray");
  TEXSIM_REQUIRE(memory, wrong_memory, "the pointer is to nothing that CUDA has allocated");
  TEXSIM_REQUIRE(memory->kind == kind || memory->kind == other_kind, wrong_memory,
                 "%s comes from %s", memory->describe().c_str(), origin_of(*memory));
  if (memory->base != pointer)
    deny(refusal::wrong_memory,
         format("the pointer is %zu bytes into %s", memory->range().offset_of(pointer),
                memory->describe().c_str()),
         "only the pointer that was allocated can be freed");
  return *memory;
}

void require_managed(const void* pointer, size_t bytes, cudaMemLocation location) {
  const Memory* memory = memory_at(pointer);
  TEXSIM_REQUIRE(
      memory && memory->kind == Memory::managed && bytes > 0 && memory->holds(pointer, bytes),
      wrong_memory, "these %zu bytes are not managed memory", bytes);
  if (location.type == cudaMemLocationTypeDevice) require_device(location.id);
}

// Freeing waits for the device, as it does on a GPU.
cudaError_t free_bytes(void* pointer, Memory::Kind kind, Memory::Kind other_kind) {
  return api([&] {
    if (!pointer) return;
    finish_all();
    if (const Memory* old = memory_near(pointer); old && old->freed && old->base == pointer) {
      report(rule::double_release, call_site(),
             old->describe() + " was already freed at " + describe(old->freed_at) +
                 "; the call fails, or frees whatever was allocated there since");
      fail(cudaErrorInvalidValue);
    }
    release(allocation_at(pointer, kind, other_kind));
  });
}

}  // namespace
}  // namespace texsim

using namespace texsim;

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return api([&] { give(pointer, allocate_bytes(Memory::device, bytes)); });
}
cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t) {
  return cudaMalloc(pointer, bytes);
}
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned) {
  return api([&] { give(pointer, allocate_bytes(Memory::managed, bytes)); });
}
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned) {
  return api([&] { give(pointer, allocate_bytes(Memory::pinned, bytes)); });
}
cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return cudaHostAlloc(pointer, bytes, 0);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width_bytes, size_t height) {
  return api([&] {
    give(pitch, round_up(width_bytes, properties().textureAlignment));
    TEXSIM_REQUIRE(*pitch >= width_bytes, out_of_memory, "a row has %zu bytes", width_bytes);
    give(pointer, allocate_bytes(Memory::device, product(*pitch, height)));
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* result, cudaExtent extent) {
  if (!result) return api([&] { give(result, cudaPitchedPtr{}); });
  *result = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&result->ptr, &result->pitch, extent.width,
                         product(extent.height, extent.depth));
}

cudaError_t cudaFree(void* pointer) { return free_bytes(pointer, Memory::device, Memory::managed); }
cudaError_t cudaFreeHost(void* pointer) {
  return free_bytes(pointer, Memory::pinned, Memory::pinned);
}
cudaError_t cudaHostUnregister(void* pointer) {
  return free_bytes(pointer, Memory::registered, Memory::registered);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return api([&] {
    if (!pointer) return;
    const std::shared_ptr<Memory> memory =
        allocation_at(pointer, Memory::device, Memory::device).shared_from_this();
    memory->origin.counts_as_leak = false;
    enqueue(stream, "cudaFreeAsync", [memory, site = call_site()] {
      add_use(*memory, {{0, memory->bytes, writes}});
      if (!memory->freed) release(*memory);
      memory->freed_at = site;
    });
  });
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned) {
  return api([&] {
    TEXSIM_REQUIRE(pointer && bytes > 0 && !arena().contains(pointer), wrong_memory,
                   "these %zu bytes are not ordinary host memory", bytes);
    auto memory = std::make_shared<Memory>();
    memory->kind = Memory::registered;
    memory->base = static_cast<std::byte*>(pointer);
    memory->bytes = bytes;
    const auto next = device().allocations.lower_bound(memory->base);
    TEXSIM_REQUIRE(!memory_at(pointer) &&
                       (next == device().allocations.end() || !memory->holds(next->first, 1)),
                   already_registered, "some of these %zu bytes are registered already", bytes);
    device().allocations[memory->base] = memory;
    watched_registered.widen(pointer, bytes);
  });
}

cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer, unsigned) {
  return api([&] {
    const Memory* memory = device_memory_at(host_pointer);
    TEXSIM_REQUIRE(memory && memory->kind != Memory::device, wrong_memory,
                   "the pointer is not to pinned or registered host memory");
    give(device_pointer, host_pointer);
  });
}

// Managed memory is in one place here, so there is nothing to move.
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
  return api([&] {
    require_managed(pointer, bytes, location);
    TEXSIM_REQUIRE(flags == 0 && location.type != cudaMemLocationTypeInvalid, unknown_value,
                   "the flags are %#x, and the location's type is %u", flags, location.type);
    enqueue(stream);
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise,
                          cudaMemLocation location) {
  return api([&] { require_managed(pointer, bytes, location); });
}

cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return api([&] {
    if (total_bytes) *total_bytes = properties().totalGlobalMem;
    if (free_bytes) *free_bytes = properties().totalGlobalMem - device().bytes_in_use;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api([&] {
    const Memory* memory = device_memory_at(pointer);
    void* address = const_cast<void*>(pointer);
    if (!memory)
      return give(attributes,
                  cudaPointerAttributes{cudaMemoryTypeUnregistered, -2, nullptr, address});
    const bool on_device = memory->kind == Memory::device || memory->kind == Memory::symbol;
    const cudaMemoryType type = on_device                         ? cudaMemoryTypeDevice
                                : memory->kind == Memory::managed ? cudaMemoryTypeManaged
                                                                  : cudaMemoryTypeHost;
    give(attributes, cudaPointerAttributes{type, 0, address, on_device ? nullptr : address});
  });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return api([&] {
    Memory& memory = symbol_at_address(symbol);
    memory.address_was_given = true;
    give(pointer, memory.base);
  });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return api([&] { give(bytes, symbol_at_address(symbol).bytes); });
}
