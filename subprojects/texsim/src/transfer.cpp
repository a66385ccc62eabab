#include "transfer.h"

#include <cstring>

#include "arena.h"
#include "counting.h"
#include "device.h"
#include "host_blocks.h"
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

// "the source's 4 rows, 512 bytes apart, span 1552 bytes"
std::string describe_span(const char* side, cudaExtent box, size_t row_pitch, size_t bytes) {
  if (box.height == 1 && box.depth == 1) return format("the %s takes %zu bytes", side, bytes);
  return format("the %s's %zu rows, %zu bytes apart, span %zu bytes", side,
                product(box.height, box.depth), row_pitch, bytes);
}

[[noreturn]] void deny_pointer(const char* side, const void* start) {
  const auto because = [&](const std::string& what, const char* slip = nullptr) {
    deny(refusal::copy_pointer, format("the %s %s", side, what.c_str()), slip);
  };
  const Memory* near = memory_near(start);
  if (!start) because("is null");
  if (device().arrays.find(static_cast<cudaArray_const_t>(start)))
    because("is an array's handle",
            "an array needs a copy that names one, such as cudaMemcpy2DToArray");
  if (near && near->kind == Memory::symbol)
    because("is " + near->describe(),
            "by name it needs cudaMemcpyToSymbol or cudaMemcpyFromSymbol");
  if (near && near->freed) because("was freed at " + describe(near->freed_at));
  if (near)
    deny(refusal::copy_leaves_memory,
         format("the %s starts at byte %td of %s, which has %zu", side,
                as_bytes(start) - near->base, near->describe().c_str(), near->bytes));
  deny(refusal::copy_pointer, format("the %s is not device memory", side),
       arena().contains(start) ? nullptr
                               : "check the order of the arguments, and the cudaMemcpyKind");
}

}  // namespace

Side pointer_side(const char* side, const void* start, bool on_device, cudaExtent box,
                  size_t row_pitch, size_t slice_pitch) {
  Side result{nullptr, as_bytes(start), row_pitch, slice_pitch};
  if (is_empty(box)) return result;
  const size_t bytes =
      sum(sum(product(box.depth - 1, slice_pitch), product(box.height - 1, row_pitch)), box.width);
  if (Memory* memory = device_memory_at(start)) {
    TEXSIM_REQUIRE(memory->holds(start, bytes), copy_leaves_memory,
                   "%s from byte %zu of %s, which has %zu",
                   describe_span(side, box, row_pitch, bytes).c_str(),
                   memory->range().offset_of(start), memory->describe().c_str(), memory->bytes);
    result.memory = memory->shared_from_this();
  } else if (!start || on_device || arena().contains(start)) {
    deny_pointer(side, start);
  } else if (const Range block = host_block_at(start);
             block.bytes != 0 && !block.holds(start, bytes)) {
    report(
        rule::out_of_bounds, call_site(),
        format("%s from byte %zu of a host buffer that has %zu; CUDA cannot see that, and goes on",
               describe_span(side, box, row_pitch, bytes).c_str(), block.offset_of(start),
               block.bytes));
  }
  return result;
}

Side box_side(const char* side, cudaPitchedPtr whole, cudaPos at, cudaExtent box, bool on_device) {
  TEXSIM_REQUIRE(whole.pitch == 0 || whole.pitch >= sum(at.x, box.width), copy_rows,
                 "the %s's pitch is %zu bytes, and a row takes %zu bytes from byte %zu", side,
                 whole.pitch, box.width, at.x);
  TEXSIM_REQUIRE(whole.ysize == 0 || whole.ysize >= sum(at.y, box.height), copy_rows,
                 "the %s's slices have %zu rows, and the copy takes %zu from row %zu", side,
                 whole.ysize, box.height, at.y);
  const size_t slice_pitch = product(whole.pitch, whole.ysize);
  return pointer_side(side, as_bytes(whole.ptr) + at.z * slice_pitch + at.y * whole.pitch + at.x,
                      on_device, box, whole.pitch, slice_pitch);
}

Side array_side(cudaArray_const_t handle, cudaPos corner, cudaExtent box, size_t unit) {
  const cudaArray& array = array_of(handle);
  const sampler::Level& level = array.level;
  const auto fit = [](size_t from, size_t count, size_t size, const char* measure,
                      const char* slip) {
    if (sum(from, count) <= size) return;
    deny(refusal::copy_leaves_array,
         format("the copy is %zu %s%s and the array %zu", count, measure,
                from == 0 ? "" : format(" from %zu,", from).c_str(), size),
         slip);
  };
  const size_t width = box.width / unit, own_width = level.row_pitch_bytes / unit;
  const bool is_swapped = level.width != level.height &&
                          box.width == level.height * texel_bytes(array.format) &&
                          box.height == static_cast<size_t>(level.width);
  const char* slip = is_swapped ? "the width and the height are swapped" : nullptr;
  fit(corner.x / unit, width, own_width, unit > 1 ? "texels wide" : "bytes wide",
      unit > 1 && width % unit == 0 && width / unit <= own_width && !is_swapped
          ? "with an array, the extent counts texels, not bytes"
      : level.height > 1 && box.width == level.slice_pitch_bytes
          ? "the width is that of one row, not of all"
          : slip);
  fit(corner.y, box.height, level.height, "rows high", slip);
  fit(corner.z, box.depth, level.depth, "slices deep", nullptr);
  return {array.memory, texel_at(level, corner.x, corner.y, corner.z), level.row_pitch_bytes,
          level.slice_pitch_bytes};
}

Side array_run_side(cudaArray_const_t handle, size_t x_bytes, size_t y, size_t bytes) {
  Side side = array_side(handle, {x_bytes, y, 0}, {0, 1, 1});
  const size_t offset = y * side.row_pitch + x_bytes;
  TEXSIM_REQUIRE(sum(offset, bytes) <= side.slice_pitch, copy_leaves_array,
                 "the copy takes %zu bytes from byte %zu, and one slice of the array has %zu",
                 bytes, offset, side.slice_pitch);
  return side;
}

Side symbol_side(const void* symbol, size_t offset, size_t bytes) {
  Memory& memory = symbol_at_address(symbol);
  TEXSIM_REQUIRE(sum(offset, bytes) <= memory.bytes, copy_leaves_memory,
                 "the copy takes %zu bytes from byte %zu of %s, which has %zu", bytes, offset,
                 memory.describe().c_str(), memory.bytes);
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
  if (is_counting && to.memory && from.memory) count_copy(box.width * box.height * box.depth);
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

void fill(const Side& to, Pattern pattern, cudaExtent box, cudaStream_t stream) {
  if (is_empty(box)) return;
  const auto work = enqueue(stream, "memset", [=] {
    if (!still_allocated(to)) return;
    const DeviceView view(to.memory.get(), nullptr);
    each_row(to, box, [&](std::byte* row, size_t, size_t) {
      std::memcpy(row, &pattern.value, pattern.bytes);
      for (size_t done = pattern.bytes; done < box.width; done *= 2)
        std::memcpy(row + done, row, std::min(done, box.width - done));
      to.memory->written.mark(row - to.memory->base, box.width);
    });
    add_use(to, box, writes);
  });
  work->filled = to.memory.get();
  if (to.memory->kind == Memory::pinned && !stream) finish(work);
}

}  // namespace texsim
