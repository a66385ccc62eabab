// The end of a context, and what a harness may ask of it.
#include <texsim/control.h>

#include "arena.h"
#include "device.h"

namespace texsim {
namespace {

struct Leak {
  Site site;
  const char* what;
  const char* remedy;
  size_t count;
};

void forget(Memory& memory) {
  // The poison that the caller wants forgotten may still be queued.
  for (const auto& work : device().pending) work->needed |= work->filled == &memory;
  finish(nullptr);
  if (memory.kind == Memory::device || memory.kind == Memory::array)
    memory.written.reset(memory.bytes);
}

}  // namespace

void report_leaks() {
  Device& gpu = device();
  const std::unique_lock lock(gpu.mutex, std::try_to_lock);
  // Nothing can be released after a fault, or while a kernel that called exit still runs.
  if (!lock || gpu.fault != cudaSuccess || !gpu.holds_leaks) return;
  std::map<std::pair<std::string, int>, Leak> leaks;
  const auto add = [&](const Origin& origin, const char* what, const char* remedy) {
    const Site site = origin.site;
    if (origin.counts_as_leak)
      ++leaks.try_emplace({site.file ? site.file : "", site.line}, Leak{site, what, remedy, 0})
            .first->second.count;
  };
  for (const auto& object : gpu.objects) {
    if (!object || object->destruction.happened) continue;
    add(object->origin, object->is_surface ? "surface object" : "texture object",
        object->is_surface ? "cudaDestroySurfaceObject" : "cudaDestroyTextureObject");
  }
  for (const auto& [handle, array] : gpu.arrays) {
    if (!array->is_level) add(array->memory->origin, "array", "cudaFreeArray");
  }
  for (const auto& [handle, mipmap] : gpu.mipmaps)
    add(mipmap->levels[0]->memory->origin, "mipmapped array", "cudaFreeMipmappedArray");
  for (const auto& [address, memory] : gpu.allocations) {
    if (memory->kind != Memory::symbol)
      add(memory->origin, "allocation",
          memory->kind == Memory::pinned       ? "cudaFreeHost"
          : memory->kind == Memory::registered ? "cudaHostUnregister"
                                               : "cudaFree");
  }
  for (const auto& [handle, stream] : gpu.streams)
    add(stream->origin, "stream", "cudaStreamDestroy");
  for (const auto& [handle, event] : gpu.events) add(event->origin, "event", "cudaEventDestroy");
  for (const auto& [place, leak] : leaks) {
    report(rule::leak, leak.site,
           format("%zu %s%s made here never reached %s; the driver holds on to each until the "
                  "process ends",
                  leak.count, leak.what, leak.count == 1 ? "" : "s", leak.remedy));
  }
}

void forget_writes(const void* allocation) {
  api([&] {
    if (Memory* memory = memory_at(allocation)) forget(*memory);
  });
}

void forget_writes(cudaArray_const_t array) {
  api([&] { forget(*array_of(array).memory); });
}

void name_allocation(const void* allocation, const char* name) {
  api([&] {
    const cudaArray* array = device().arrays.find(static_cast<cudaArray_const_t>(allocation));
    if (Memory* memory = array ? array->memory.get() : memory_at(allocation)) memory->name = name;
  });
}

Lanes lane_count() {
  const std::lock_guard lock(device().mutex);
  return device().lanes;
}

unsigned long long fetch_count() {
  const std::lock_guard lock(device().mutex);
  return device().fetches;
}

void restart_device() {
  Device& gpu = device();
  const std::lock_guard lock(gpu.mutex);
  for (const auto& [address, memory] : std::map(gpu.allocations)) {
    if (memory->kind != Memory::symbol) release(*memory);
  }
  forget_freed();
  arena().rewind();
  for (Memory* symbol : gpu.symbols) {
    symbol->other_value = symbol->initial_value;
    symbol->uses.clear();
    symbol->host_uses.clear();
  }
  static_cast<Context&>(gpu) = Context();
  cudaGetLastError();
}

}  // namespace texsim

cudaError_t cudaDeviceReset() {
  const std::lock_guard lock(texsim::device().mutex);
  const bool faulted = cudaDeviceSynchronize() != cudaSuccess;
  texsim::restart_device();
  // A process gets no second context after a fault.
  if (faulted) texsim::device().fault = cudaErrorDevicesUnavailable;
  return cudaSuccess;
}
