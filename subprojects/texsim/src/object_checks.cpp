// Findings about descriptors, made when an object is created.
#include "device.h"

namespace texsim {
namespace {

void check_size(Object& object) {
  const auto complain = [](const std::string& message) {
    report(rule::oversized_resource, call_site(), message);
  };
  if (!object.memory)
    return complain(
        "devPtr is not in any live device allocation; the object is created, and a fetch faults");
  const sampler::Level& level = object.levels[0];
  const size_t row_bytes = level.width * texel_bytes(object.format);
  const size_t bytes = (level.height - 1) * level.row_pitch_bytes + row_bytes;
  object.oversized = !object.memory->holds(level.texels, bytes);
  if (object.oversized) {
    const size_t left = object.memory->base + object.memory->bytes - texel_at(level, 0, 0, 0);
    complain(
        format("the resource spans %zu bytes, and its allocation has %zu from devPtr on; fetches "
               "past that read other memory or fault",
               bytes, left));
  }
  if (level.height > 1 && row_bytes > level.row_pitch_bytes) {
    complain(
        format("a row of %d texels takes %zu bytes, and the pitch is %zu; the hardware accepts "
               "that, and the rows overlap",
               level.width, row_bytes, level.row_pitch_bytes));
  }
}

void check_settings(const Object& object) {
  const cudaTextureDesc& s = object.settings;
  const auto ignored = [](bool condition, const char* message) {
    if (condition) report(rule::ignored_setting, call_site(), message);
  };
  const bool is_linear = object.shape == sampler::Shape::linear;
  ignored(is_linear && s.filterMode == cudaFilterModeLinear,
          "linear memory cannot be filtered; tex1Dfetch returns single texels");
  ignored(
      s.sRGB != 0 && (object.format.bits != 8 || object.format.kind != sampler::Kind::unsigned_int),
      "sRGB applies to unsigned 8-bit texels only; these are read unconverted");
  ignored(object.resource.resType == cudaResourceTypeMipmappedArray && s.normalizedCoords == 0,
          "a mipmapped texture needs normalizedCoords = 1; the object is created all the same");
}

}  // namespace

void check_new_object(Object& object) {
  if (!object.is_surface) {
    if (object.resource.resType >= cudaResourceTypeLinear) check_size(object);
    check_settings(object);
  } else if ((object.array_flags & cudaArraySurfaceLoadStore) == 0) {
    report(rule::missing_flag, call_site(),
           "the array was allocated without cudaArraySurfaceLoadStore; an H100 lets that pass, and "
           "CUDA does not promise it");
  }
}

}  // namespace texsim
