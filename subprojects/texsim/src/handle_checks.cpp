// Findings about a handle and the memory behind it, for textures and surfaces alike.
#include "device.h"
#include "fetch.h"

namespace texsim {

using sampler::Shape;

// The hardware's table starts with room for handles that were never given out, and they read 0.
constexpr cudaTextureObject_t handles_in_empty_table = 1024;

Object* resolve_handle(cudaTextureObject_t handle, bool as_surface, Site site, bool& sound) {
  const char* kind = as_surface ? "surface" : "texture";
  const auto complain = [&](const rule::Rule& rule, const auto& message) {
    sound = false;
    note(rule, site, message);
  };
  Object* object = find_object(handle);
  running.object = object;
  if (handle == 0) {
    complain(rule::null_handle, [&] {
      return format(
          "this %s handle is 0, so it was never set where the kernel looks for it; reads return 0",
          kind);
    });
    return nullptr;
  }
  if (!object) {
    const bool faults = handle >= handles_in_empty_table;
    complain(rule::dead_handle, [&] {
      return format("no %s object was ever created with handle %#llx; %s", kind, handle,
                    faults ? "the kernel faults" : "reads return 0");
    });
    if (faults) fault(cudaErrorIllegalAddress);
    return nullptr;
  }
  if (object->is_surface != as_surface) {
    complain(rule::dead_handle, [&] {
      return format(
          "this is no %s's handle; an H100 keeps textures and surfaces in one table, and lets that "
          "pass",
          kind);
    });
  }

  const Launch& launch = *running.worker->launch;
  const auto& end = object->destruction;
  if (end.happened && end.time > launch.issued_at) {
    complain(rule::released_in_use, [&] {
      return format(
          "this %s object was destroyed at %s while the kernel launched at %s was still queued; "
          "destroying does not wait, so the result is undefined, though an H100 lets the kernel "
          "finish",
          kind, describe(end.site).c_str(), describe(launch.site).c_str());
    });
  } else if (end.happened) {
    complain(rule::dead_handle, [&] {
      return format(
          "this %s object was destroyed at %s; the handle goes on working until the next object "
          "takes it, and then that one is read",
          kind, describe(end.site).c_str());
    });
  }
  if (object->memory && object->memory->freed) {
    // Small arrays share their pages, which the driver gives up with the last array.
    const bool faults =
        object->memory->kind == Memory::array && device().arrays.begin() == device().arrays.end();
    complain(rule::freed_resource, [&] {
      return format(
          "the memory under this %s was freed at %s; %s", kind,
          describe(object->memory->freed_at).c_str(),
          faults ? "with no array left its pages are gone, and the kernel faults or reads 0"
                 : "reads return the old texels, then those of whatever is allocated there next");
    });
    if (faults) fault(cudaErrorIllegalAddress);
  }
  return object;
}

bool fits_shape(const Object& object, Shape shape) {
  // cudaMallocArray(..., width, 1) is a common way to make a table for tex1D.
  const bool is_one_row = object.levels[0].height == 1 && !object.is_surface;
  return shape == object.shape ||
         (is_one_row && ((shape == Shape::d1 && object.shape == Shape::d2) ||
                         (shape == Shape::layered1d && object.shape == Shape::layered2d)));
}

const char* describe_resource(const Object& object) {
  static const char* const names[] = {"linear memory", "a 1D array",         "a 2D array",
                                      "a 3D array",    "a layered 1D array", "a layered 2D array",
                                      "a cubemap",     "a layered cubemap"};
  return object.resource.resType == cudaResourceTypePitch2D ? "pitched memory"
                                                            : names[static_cast<int>(object.shape)];
}

const char* shape_suffix(Shape shape) {
  static const char* const suffixes[] = {"1Dfetch",   "1D",        "2D",      "3D",
                                         "1DLayered", "2DLayered", "Cubemap", "CubemapLayered"};
  return suffixes[static_cast<int>(shape)];
}

std::string describe_type(sampler::Kind kind, int bits, int channels) {
  static const char* const kinds[] = {"signed integer", "unsigned integer", "float"};
  return format("%d x %d-bit %s", channels, bits, kinds[static_cast<int>(kind)]);
}

void note_unwritten(Site site, int x, int y, int z, int level) {
  note(rule::unwritten_texel, site, [&] {
    return format(
        "this reads texel (%d, %d, %d)%s, which nothing has written in full; it holds whatever was "
        "in that memory, often 0",
        x, y, z, level > 0 ? format(" of level %d", level).c_str() : "");
  });
}

}  // namespace texsim
