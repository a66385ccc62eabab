// Surface reads and writes.
#include <texsim/device/surface_functions.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "arrays.h"
#include "fetch.h"

namespace texsim {
namespace {

using sampler::Shape;

int rank_of(Shape shape) {
  return shape == Shape::d3 ? 3 : shape == Shape::d1 || shape == Shape::layered1d ? 1 : 2;
}

void check_access(const Object& object, const SurfaceAccess& a) {
  if (!fits_shape(object, a.shape)) {
    note(rule::fetch_shape, a.site, [&] {
      return format(
          "surf%s on %s, which needs surf%s; the hardware uses the first slice, or takes the "
          "access to be outside",
          shape_suffix(a.shape), describe_resource(object), shape_suffix(object.shape));
    });
  }
  const sampler::Format& held = object.format;
  const bool holds_floats = held.kind == sampler::Kind::floating && held.bits == 32;
  if (static_cast<size_t>(a.bytes) != texel_bytes(held) ||
      (a.kind == cudaChannelFormatKindFloat && !holds_floats)) {
    note(rule::surface_type, a.site, [&] {
      return format(
          "this moves %d bytes of %s, and a texel is %s; a surface copies bytes and converts "
          "nothing",
          a.bytes, a.kind == cudaChannelFormatKindFloat ? "float" : "integer",
          describe_type(held.kind, held.bits, held.channels).c_str());
    });
  }
}

std::string describe_outside(const Object& object, const SurfaceAccess& a) {
  const sampler::Level& l = object.levels[0];
  if (a.x_bytes < 0 || static_cast<size_t>(a.x_bytes) + a.bytes > l.row_pitch_bytes)
    return format(
        "x = %d is outside the surface, whose rows have %d texels of %zu bytes (x counts bytes)",
        a.x_bytes, l.width, texel_bytes(object.format));
  if (a.y < 0 || a.y >= l.height)
    return format("y = %d is outside the surface, which has %d rows", a.y, l.height);
  return format("slice %d is outside the surface, which has %d", a.z, l.depth);
}

[[noreturn]] void stop_outside(const Object& object, const SurfaceAccess& a) {
  char cause[256];  // A string would not be freed.
  std::snprintf(cause, sizeof cause, "%s, and the default boundary mode is to trap",
                describe_outside(object, a).c_str());
  fault_at(a.site, cudaErrorIllegalAddress, cause);
}

// A kernel that writes a whole slice may well use the mode in place of a guard.
void note_dropped_write(const Object& object, const SurfaceAccess& a) {
  if (already_noted(rule::dropped_write, a.site)) return;
  add_note(rule::dropped_write, a.site,
           describe_outside(object, a) + "; cudaBoundaryModeZero drops this write", false);
  running.worker->findings.back().unless_writes = object.levels[0].slice_pitch_bytes / a.bytes;
}

// The bytes that the access touches, or null if it touches none.
std::byte* locate(cudaSurfaceObject_t handle, SurfaceAccess a, Kinds kind) {
  current_worker("a surface");
  running.lane->is_busy = true;
  if (is_counting) count_surface_access(a.site, a.bytes, kind);
  bool sound = true;
  const Object* object = resolve_handle(handle, true, a.site, sound);
  if (!object) return nullptr;
  if (object->resource.resType != cudaResourceTypeArray)
    refuse_in_kernel(a.site,
                     "a surface access through the handle of a texture that is not on an array");
  check_access(*object, a);
  if (a.x_bytes % a.bytes != 0)
    fault_at(a.site, cudaErrorMisalignedAddress,
             "a surface's x counts bytes, and this one is not a multiple of the value's size");

  const sampler::Level& level = object->levels[0];
  const int last_x = static_cast<int>(level.row_pitch_bytes) / a.bytes * a.bytes - a.bytes;
  const bool reachable = last_x >= 0 && (rank_of(a.shape) == rank_of(object->shape) ||
                                         (rank_of(a.shape) == 2 && object->shape == Shape::d3));
  if (object->shape == Shape::d3 && a.shape != Shape::d3) a.z = 0;
  const int x = std::clamp(a.x_bytes, 0, std::max(last_x, 0));
  const int y = std::clamp(a.y, 0, level.height - 1);
  // A layer is unsigned, so one below 0 is beyond the last.
  const int z =
      std::clamp(a.z < 0 && object->shape != Shape::d3 ? level.depth : a.z, 0, level.depth - 1);
  if (!reachable || (a.mode != cudaBoundaryModeClamp && (x != a.x_bytes || y != a.y || z != a.z))) {
    if (reachable && a.mode == cudaBoundaryModeTrap) stop_outside(*object, a);
    if (reachable && kind == writes) note_dropped_write(*object, a);
    return nullptr;
  }

  Memory& memory = *object->memory;
  std::byte* bytes = texel_at(level, x, y, z);
  const size_t offset = bytes - memory.base;
  const size_t texel = texel_bytes(object->format);
  running.surface_writes += kind == writes;
  if (kind == writes) memory.written.mark(offset, a.bytes);
  if (!memory.freed && !memory.written.covers(offset, a.bytes))
    note_unwritten(a.site, static_cast<int>(x / texel), y, z, 0);
  track(memory, {bytes, static_cast<size_t>(a.bytes), kind, {}}, Path::surface, a.site);
  return bytes;
}

}  // namespace

void read_surface(cudaSurfaceObject_t surface, const SurfaceAccess& access, void* value) {
  if (!running.worker && run_for_thrust([&] { read_surface(surface, access, value); })) return;
  std::memset(value, 0, access.bytes);
  if (const std::byte* bytes = locate(surface, access, reads))
    std::memcpy(value, bytes, access.bytes);
}

void write_surface(cudaSurfaceObject_t surface, const SurfaceAccess& access, const void* value) {
  if (!running.worker && run_for_thrust([&] { write_surface(surface, access, value); })) return;
  if (std::byte* bytes = locate(surface, access, writes)) std::memcpy(bytes, value, access.bytes);
}

}  // namespace texsim
