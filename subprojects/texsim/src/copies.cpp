// The runtime's copies and memsets: which arguments each refuses, and with what code.
#include <bit>

#include "device.h"
#include "transfer.h"

namespace texsim {
namespace {

using Direction = cudaMemcpyKind;

bool writes_device(Direction kind) {
  return kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
}
bool reads_device(Direction kind) {
  return kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
}
void require_direction(Direction kind, bool fits) {
  static const char* const names[] = {"HostToHost", "HostToDevice", "DeviceToHost",
                                      "DeviceToDevice"};
  TEXSIM_REQUIRE(kind <= cudaMemcpyDefault, copy_direction, "the kind is %u", kind);
  TEXSIM_REQUIRE(kind == cudaMemcpyDefault || fits, copy_direction, "the kind is cudaMemcpy%s",
                 names[kind]);
}

void require_pitch(const refusal::Refusal& reason, const char* side, size_t pitch,
                   size_t width_bytes) {
  if (pitch >= width_bytes) return;
  const size_t ratio = pitch > 0 && width_bytes % pitch == 0 ? width_bytes / pitch : 0;
  deny(reason, format("the %s's pitch is %zu, and a row has %zu bytes", side, pitch, width_bytes),
       std::has_single_bit(ratio) && ratio <= 16 ? "a pitch counts bytes, not elements" : nullptr);
}

Side rows(const char* side, const void* start, bool on_device, cudaExtent box, size_t pitch) {
  if (box.height > 1) require_pitch(refusal::copy_pitch, side, pitch, box.width);
  return pointer_side(side, start, on_device, box, pitch);
}

cudaError_t copy_2d(void* to, size_t to_pitch, const void* from, size_t from_pitch, cudaExtent box,
                    Direction kind, When when) {
  return api([&] {
    require_direction(kind, true);
    const Side source = rows("source", from, reads_device(kind), box, from_pitch);
    const Side target = rows("destination", to, writes_device(kind), box, to_pitch);
    if (is_empty(box)) return;
    require_pitch(refusal::copy_rows, "source", from_pitch, box.width);
    require_pitch(refusal::copy_rows, "destination", to_pitch, box.width);
    copy(target, source, box, when);
  });
}

// `fixed` makes the side that is an array or a symbol.
template <class MakeSide>
cudaError_t copy_in(const MakeSide& fixed, const void* from, size_t pitch, cudaExtent box,
                    Direction kind, When when) {
  return api([&] {
    require_direction(kind, writes_device(kind));
    const Side source = rows("source", from, reads_device(kind), box, pitch);
    copy(fixed(), source, box, when);
  });
}

template <class MakeSide>
cudaError_t copy_out(void* to, size_t pitch, const MakeSide& fixed, cudaExtent box, Direction kind,
                     When when) {
  return api([&] {
    require_direction(kind, reads_device(kind));
    const Side target = rows("destination", to, writes_device(kind), box, pitch);
    copy(target, fixed(), box, when);
  });
}

auto rectangle(cudaArray_const_t array, size_t x, size_t y, size_t width, size_t height) {
  return [=] { return array_side(array, {x, y, 0}, {width, height, 1}); };
}
auto run_of(cudaArray_const_t array, size_t x, size_t y, size_t bytes) {
  return [=] { return array_run_side(array, x, y, bytes); };
}
auto part_of(const void* symbol, size_t offset, size_t bytes) {
  return [=] { return symbol_side(symbol, offset, bytes); };
}

template <class MakeSide>
cudaError_t copy_between(const MakeSide& to, const MakeSide& from, cudaExtent box, Direction kind) {
  return api([&] {
    require_direction(kind, kind == cudaMemcpyDeviceToDevice);
    copy(to(), from(), box, {});
  });
}

// `unit` is the size of what the extent's width counts: a texel if an array takes part, or a byte.
Side side_3d(const char* side, cudaArray_const_t array, cudaPitchedPtr p, cudaPos at,
             cudaExtent box, size_t unit, bool on_device) {
  TEXSIM_REQUIRE((array == nullptr) != (p.ptr == nullptr), copy_sides, "the %s has %s", side,
                 array ? "both an array and a pointer" : "no array and no pointer");
  if (array) {
    const size_t own_unit = texel_bytes(array_of(array).format);
    TEXSIM_REQUIRE(own_unit == unit, copy_sides, "the arrays' texels have %zu and %zu bytes",
                   own_unit, unit);
    return array_side(array, {product(at.x, unit), at.y, at.z}, box, unit);
  }
  if (box.height > 1 || box.depth > 1) {
    if (p.pitch < box.width / unit) require_pitch(refusal::copy_pitch, side, p.pitch, box.width);
    TEXSIM_REQUIRE(box.depth <= 1 || p.ysize >= box.height, copy_pitch,
                   "the %s's ysize is %zu, and the copy is %zu rows high", side, p.ysize,
                   box.height);
  }
  at.x = product(at.x, unit);  // NVIDIA documents bytes here, and the driver counts texels.
  return box_side(side, p, at, box, on_device);
}

cudaError_t copy_3d(const cudaMemcpy3DParms* c, When when) {
  return api([&] {
    TEXSIM_GIVEN(c, "the cudaMemcpy3DParms");
    require_direction(c->kind, true);
    cudaArray_const_t array = c->dstArray ? c->dstArray : c->srcArray;
    const size_t unit = array ? texel_bytes(array_of(array).format) : 1;
    const cudaExtent box{product(c->extent.width, unit), c->extent.height, c->extent.depth};
    const auto source = [&] {
      return side_3d("source", c->srcArray, c->srcPtr, c->srcPos, box, unit, reads_device(c->kind));
    };
    const auto target = [&] {
      return side_3d("destination", c->dstArray, c->dstPtr, c->dstPos, box, unit,
                     writes_device(c->kind));
    };
    // An extent in bytes is too wide for both sides, and the array tells the cause.
    const bool array_first = c->dstArray && c->srcPtr.pitch >= c->extent.width;
    const Side first = array_first ? target() : source(),
               second = array_first ? source() : target();
    copy(array_first ? first : second, array_first ? second : first, box, when);
  });
}

}  // namespace
}  // namespace texsim

using namespace texsim;
using Stream = cudaStream_t;

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, Direction kind) {
  return copy_2d(to, bytes, from, bytes, {bytes, 1, 1}, kind, {});
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, Direction kind,
                            Stream stream) {
  return copy_2d(to, bytes, from, bytes, {bytes, 1, 1}, kind, stream);
}
cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                size_t bytes, Stream stream) {
  const cudaError_t status = api([&] { require_device(to_device), require_device(from_device); });
  return status != cudaSuccess ? status
                               : cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}
cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           size_t bytes) {
  return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes);
}
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, Direction kind) {
  return copy_2d(to, to_pitch, from, from_pitch, {width, height, 1}, kind, {});
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, Direction kind, Stream stream) {
  return copy_2d(to, to_pitch, from, from_pitch, {width, height, 1}, kind, stream);
}
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) { return copy_3d(copy, {}); }
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, Stream stream) {
  return copy_3d(copy, stream);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, Direction kind) {
  return copy_in(rectangle(to, x, y, width, height), from, pitch, {width, height, 1}, kind, {});
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t height, Direction kind,
                                     Stream stream) {
  return copy_in(rectangle(to, x, y, width, height), from, pitch, {width, height, 1}, kind, stream);
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, Direction kind) {
  return copy_out(to, pitch, rectangle(from, x, y, width, height), {width, height, 1}, kind, {});
}
cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, Direction kind,
                                       Stream stream) {
  return copy_out(to, pitch, rectangle(from, x, y, width, height), {width, height, 1}, kind,
                  stream);
}
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x, size_t from_y,
                                     size_t width, size_t height, Direction kind) {
  return copy_between(rectangle(to, to_x, to_y, width, height),
                      rectangle(from, from_x, from_y, width, height), {width, height, 1}, kind);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              Direction kind) {
  return copy_in(run_of(to, x, y, bytes), from, 0, {bytes, 1, 1}, kind, {});
}
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t bytes, Direction kind, Stream stream) {
  return copy_in(run_of(to, x, y, bytes), from, 0, {bytes, 1, 1}, kind, stream);
}
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                Direction kind) {
  return copy_out(to, 0, run_of(from, x, y, bytes), {bytes, 1, 1}, kind, {});
}
cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, Direction kind, Stream stream) {
  return copy_out(to, 0, run_of(from, x, y, bytes), {bytes, 1, 1}, kind, stream);
}
cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                   size_t from_x, size_t from_y, size_t bytes, Direction kind) {
  return copy_between(run_of(to, to_x, to_y, bytes), run_of(from, from_x, from_y, bytes),
                      {bytes, 1, 1}, kind);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               Direction kind) {
  return copy_in(part_of(symbol, offset, bytes), from, 0, {bytes, 1, 1}, kind, {});
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, Direction kind, Stream stream) {
  return copy_in(part_of(symbol, offset, bytes), from, 0, {bytes, 1, 1}, kind, stream);
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 Direction kind) {
  return copy_out(to, 0, part_of(symbol, offset, bytes), {bytes, 1, 1}, kind, {});
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      Direction kind, Stream stream) {
  return copy_out(to, 0, part_of(symbol, offset, bytes), {bytes, 1, 1}, kind, stream);
}

// A memset never waits, so each is its asynchronous form on the default stream.
cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent box, Stream stream) {
  return api([&] {
    if (box.height > 1) require_pitch(refusal::copy_rows, "destination", to.pitch, box.width);
    fill(pointer_side("destination", to.ptr, true, box, to.pitch, product(to.pitch, to.ysize)),
         {static_cast<unsigned>(byte), 1}, box, stream);
  });
}
cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent box) {
  return cudaMemset3DAsync(to, byte, box);
}
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t height,
                              Stream stream) {
  return cudaMemset3DAsync({to, pitch, width, height}, byte, {width, height, 1}, stream);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
  return cudaMemset2DAsync(to, pitch, byte, width, height);
}
cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, Stream stream) {
  return cudaMemset2DAsync(to, bytes, byte, bytes, 1, stream);
}
cudaError_t cudaMemset(void* to, int byte, size_t bytes) {
  return cudaMemsetAsync(to, byte, bytes);
}
