#include "transfer.h"

#include <cstring>

#include "arena.h"
#include "device.h"
#include "regions.h"

namespace texsim {
namespace {

std::byte* row_of(const Side& side, size_t y, size_t z) {
  return side.start + z * side.slice_pitch + y * side.row_pitch;
}

template <class Visit>
void each_row(const Side& to, cudaExtent box, const Visit& visit) {
  for (size_t z = 0; z < box.depth; ++z) {
    for (size_t y = 0; y < box.height; ++y) visit(row_of(to, y, z), y, z);
  }
}

// A copy of bytes that nothing has written does not count as writing them.
void mark_copied(Memory& to, const std::byte* row, const Memory* from, const std::byte* source,
                 size_t bytes) {
  if (!from || from->written.covers(source - from->base, bytes))
    return to.written.mark(row - to.base, bytes);
  if (from->written.misses(source - from->base, bytes)) return;
  const size_t half = bytes / 2;
  mark_copied(to, row, from, source, half);
  mark_copied(to, row + half, from, source + half, bytes - half);
}

bool still_allocated(const Side& side) {
  if (side.memory && side.memory->freed) device().fault = cudaErrorIllegalAddress;
  return device().fault == cudaSuccess;
}

void copy_now(const Side& to, const Side& from, cudaExtent box) {
  if (!still_allocated(to) || !still_allocated(from)) return;
  const DeviceView view(to.memory.get(), from.memory.get());
  each_row(to, box, [&](std::byte* row, size_t y, size_t z) {
    std::memmove(row, row_of(from, y, z), box.width);
    if (to.memory) mark_copied(*to.memory, row, from.memory.get(), row_of(from, y, z), box.width);
  });
}

void add_use(const Side& side, cudaExtent box, Kinds kind) {
  if (!side.memory) return;
  Runs runs;
  each_row(side, box, [&](const std::byte* row, size_t, size_t) {
    const size_t begin = row - side.memory->base;
    if (runs.empty() || runs.back().end < begin) runs.push_back({begin, begin, kind});
    runs.back().end = std::max(runs.back().end, begin + box.width);
  });
  add_use(*side.memory, std::move(runs));
}

// To a kernel these look like its own constants and variables, so they are caught on their way in.
void note_host_statics(const Side& from, size_t bytes) {
  for (size_t at = 0; bytes <= max_table_bytes && at + sizeof(void*) <= bytes;
       at += sizeof(void*)) {
    const void* address = nullptr;
    std::memcpy(static_cast<void*>(&address), from.start + at, sizeof address);
    if (is_host_static(address)) device().host_statics_in_copies.insert(address);
  }
}

}  // namespace

Side pointer_side(const void* start, bool on_device, cudaExtent box, size_t row_pitch,
                  size_t slice_pitch) {
  Side side{nullptr, as_bytes(start), row_pitch, slice_pitch};
  if (is_empty(box)) return side;
  if (Memory* memory = device_memory_at(start)) {
    require(memory->holds(
        start, sum(sum(product(box.depth - 1, slice_pitch), product(box.height - 1, row_pitch)),
                   box.width)));
    side.memory = memory->shared_from_this();
  }
  require(side.memory || (start && !on_device && !arena().contains(start)));
  return side;
}

Side array_side(cudaArray_const_t handle, cudaPos corner, cudaExtent box) {
  const cudaArray& array = array_of(handle);
  const sampler::Level& level = array.level;
  require(sum(corner.x, box.width) <= level.row_pitch_bytes &&
          sum(corner.y, box.height) <= static_cast<size_t>(level.height) &&
          sum(corner.z, box.depth) <= static_cast<size_t>(level.depth));
  return {array.memory, texel_at(level, corner.x, corner.y, corner.z), level.row_pitch_bytes,
          level.slice_pitch_bytes};
}

Side array_run_side(cudaArray_const_t handle, size_t x_bytes, size_t y, size_t bytes) {
  Side side = array_side(handle, {x_bytes, y, 0}, {0, 1, 1});
  require(sum(y * side.row_pitch + x_bytes, bytes) <= side.slice_pitch);
  return side;
}

Side symbol_side(const void* symbol, size_t offset, size_t bytes) {
  Memory& memory = symbol_at_address(symbol);
  require(sum(offset, bytes) <= memory.bytes);
  return {memory.shared_from_this(), memory.base + offset, 0, 0};
}

void copy(const Side& to, const Side& from, cudaExtent box, When when) {
  if (is_empty(box)) return;
  // An asynchronous copy waits all the same if it fills ordinary host memory, and if it reads such
  // memory it does so at the call.
  const bool waits = !when || !to.memory;
  Side source = from;
  Pages staged;
  if (!waits && !from.memory) {
    staged = zeroed(box.width * box.height * box.depth);
    source = {nullptr, staged.get(), box.width, box.width * box.height};
    copy_now(source, from, box);
  }
  if (to.memory && !from.memory) note_host_statics(from, box.width);
  const auto work = enqueue(when.value_or(nullptr), "copy", [to, source, box, staged] {
    copy_now(to, source, box);
    add_use(source, box, reads);
    add_use(to, box, writes);
  });
  work->filled = to.memory.get();
  if (to.memory) work->destination = to.start;
  if (!waits) return;
  // CUDA does not make the host wait for a copy from device memory to device memory.
  const auto is_on_device = [](const Side& side) {
    const Memory::Kind kind = side.memory ? side.memory->kind : Memory::pinned;
    return kind == Memory::device || kind == Memory::array || kind == Memory::symbol;
  };
  is_on_device(to) && is_on_device(from) ? finish_unknown_to_host(work) : finish(work);
}

void fill(const Side& to, int byte, cudaExtent box, cudaStream_t stream) {
  if (is_empty(box)) return;
  const auto work = enqueue(stream, "memset", [=] {
    if (!still_allocated(to)) return;
    const DeviceView view(to.memory.get(), nullptr);
    each_row(to, box, [&](std::byte* row, size_t, size_t) {
      std::memset(row, byte, box.width);
      to.memory->written.mark(row - to.memory->base, box.width);
    });
    add_use(to, box, writes);
  });
  work->filled = to.memory.get();
  if (to.memory->kind == Memory::pinned && !stream) finish(work);
}

}  // namespace texsim
