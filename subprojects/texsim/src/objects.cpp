// The runtime calls that create, describe and destroy texture and surface objects.
#include "objects.h"

#include <algorithm>

#include "driver_call.h"
#include "fetch.h"

namespace texsim {
namespace {

constexpr size_t max_objects = 1040383;

void attach_array(Object& object, const cudaArray& array) {
  object.shape = array.shape;
  object.format = array.format;
  object.levels.push_back(array.level);
  object.array_flags = array.flags;
  object.memory = array.memory;
}

void attach_memory(Object& object, void* start, size_t width, size_t height, size_t pitch) {
  const size_t excess = reinterpret_cast<size_t>(start) % properties().textureAlignment;
  if (!start) deny(refusal::resource_address, "devPtr is null", "it needs device memory");
  if (excess != 0 && !device_memory_at(start))
    deny(refusal::resource_address, "devPtr is not device memory", "a texture needs that");
  TEXSIM_REQUIRE(excess == 0, resource_address, "devPtr is %zu bytes past a multiple of %zu",
                 excess, properties().textureAlignment);
  // The hardware stores a size less one, so no texture is empty.
  object.levels.push_back({start, std::max(static_cast<int>(width), 1),
                           std::max(static_cast<int>(height), 1), 1, pitch, 0});
  if (Memory* memory = device_memory_at(start)) object.memory = memory->shared_from_this();
}

void attach_resource(Object& object) {
  const auto& res = object.resource.res;
  switch (object.resource.resType) {
    case cudaResourceTypeArray:
      return attach_array(object, array_of(res.array.array));
    case cudaResourceTypeMipmappedArray:
      for (const auto& level :
           look_up(device().mipmaps, res.mipmap.mipmap, "mipmapped array").levels)
        attach_array(object, *level);
      return;
    case cudaResourceTypeLinear: {
      object.shape = sampler::Shape::linear;
      object.format = format_of(res.linear.desc);
      const size_t width = res.linear.sizeInBytes / texel_bytes(object.format);
      TEXSIM_REQUIRE(width <= max_linear_texels(object.format), resource_limit,
                     "sizeInBytes makes %zu texels, and the limit is %zu", width,
                     max_linear_texels(object.format));
      return attach_memory(object, res.linear.devPtr, width, 1, 0);
    }
    case cudaResourceTypePitch2D: {
      const auto& [start, channels, width, height, pitch] = res.pitch2D;
      const int* limit = properties().maxTexture2DLinear;
      object.format = format_of(channels);
      TEXSIM_REQUIRE(
          width <= static_cast<size_t>(limit[0]) && height <= static_cast<size_t>(limit[1]) &&
              pitch <= static_cast<size_t>(limit[2]),
          resource_limit, "it is %zu x %zu with a pitch of %zu, and the limits are %d x %d and %d",
          width, height, pitch, limit[0], limit[1], limit[2]);
      if (pitch % properties().texturePitchAlignment != 0)
        deny(refusal::resource_pitch,
             format("pitchInBytes is %zu, which is not a multiple of %zu", pitch,
                    properties().texturePitchAlignment),
             pitch == width * texel_bytes(object.format)
                 ? "packed rows seldom are, so allocate with cudaMallocPitch"
                 : nullptr);
      return attach_memory(object, start, width, height, pitch);
    }
  }
  deny(refusal::resource_type, format("resType is %#x", object.resource.resType));
}

void validate_settings(const Object& object) {
  const cudaTextureDesc& s = object.settings;
  const bool is_float = object.format.kind == sampler::Kind::floating;
  const bool normalizes = s.readMode == cudaReadModeNormalizedFloat;
  const bool can_normalize = !is_float && object.format.bits < 32;
  const std::string type =
      describe_type(object.format.kind, object.format.bits, object.format.channels);
  // The driver API leaves this one out.
  if (s.filterMode == cudaFilterModeLinear && !is_float && !(normalizes && can_normalize) &&
      !driver_thread.call)
    deny(refusal::filtered_integers, "the filter is linear, and the texels are " + type,
         can_normalize ? "integers are filtered only with cudaReadModeNormalizedFloat"
                       : "32-bit integers cannot be filtered");
  TEXSIM_REQUIRE(!normalizes || can_normalize, normalized_read, "the texels are %s", type.c_str());
  const int axes = object.shape <= sampler::Shape::d1   ? 1
                   : object.shape == sampler::Shape::d3 ? 3
                                                        : 2;
  const auto at_most = [](unsigned most, const std::string& field, unsigned value) {
    if (value > most)
      deny(refusal::unknown_value, format("%s is %#x", field.c_str(), value),
           value > 3 ? "that looks like garbage, so zero the descriptor first" : nullptr);
  };
  for (int axis = 0; axis < axes; ++axis)
    at_most(cudaAddressModeBorder, format("addressMode[%d]", axis), s.addressMode[axis]);
  at_most(cudaFilterModeLinear, "filterMode", s.filterMode);
  at_most(cudaFilterModeLinear, "mipmapFilterMode", s.mipmapFilterMode);
  if (!sampler::is_cubemap(object.shape))
    at_most(0, "with no cubemap, seamlessCubemap", s.seamlessCubemap);
}

cudaTextureObject_t add(std::unique_ptr<Object> object) {
  Device& gpu = device();
  // A handle is given out again once the work that was queued before its destruction is over.
  const auto oldest_work =
      gpu.pending.empty() ? gpu.work_issued : gpu.pending.front()->stamp.issued_at;
  for (auto& retiring = gpu.retiring_handles;
       !retiring.empty() && gpu.objects[retiring.front()]->destruction.time <= oldest_work;
       retiring.pop_front()) {
    gpu.free_handles.insert(retiring.front());
  }
  const size_t handle = gpu.free_handles.empty() ? std::max<size_t>(gpu.objects.size(), 1)
                                                 : *gpu.free_handles.begin();
  TEXSIM_REQUIRE(handle <= max_objects, too_many_objects, "%zu objects exist", max_objects);
  gpu.free_handles.erase(handle);
  if (handle >= gpu.objects.size()) gpu.objects.resize(handle + 1);
  if (object->memory) ++object->memory->live_objects;
  gpu.objects[handle] = std::move(object);
  return handle;
}

// It does not wait for the kernels that use the object.
void destroy(cudaTextureObject_t handle) {
  Object* object = find_object(handle);
  if (handle == 0) return;
  if (!object)
    return report(rule::dead_handle, call_site(),
                  format("no object was ever created with handle %llu", handle));
  if (object->destruction.happened) {
    return report(rule::double_release, call_site(),
                  "this object was already destroyed at " + describe(object->destruction.site) +
                      "; the call succeeds, and would destroy any newer object that had been given "
                      "its handle");
  }
  object->destruction = {true, device().work_issued, call_site()};
  if (object->memory) --object->memory->live_objects;
  device().retiring_handles.push_back(handle);
}

}  // namespace

std::unique_ptr<Object> object_over(const cudaResourceDesc* resource) {
  TEXSIM_GIVEN(resource, "the cudaResourceDesc");
  auto object = std::make_unique<Object>();
  object->resource = *resource;
  attach_resource(*object);
  return object;
}

const Object& live_object(cudaTextureObject_t handle) {
  const Object* object = find_object(handle);
  TEXSIM_REQUIRE(object && !object->destruction.happened, dead_object, "handle %llu %s", handle,
                 object ? "was destroyed" : "was never created");
  return *object;
}

Object* find_object(cudaTextureObject_t handle) {
  return handle < device().objects.size() ? device().objects[handle].get() : nullptr;
}

}  // namespace texsim

using namespace texsim;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* settings,
                                    const cudaResourceViewDesc* view) {
  return api([&] {
    TEXSIM_GIVEN(texture, "the pointer for the handle");
    TEXSIM_GIVEN(settings, "the cudaTextureDesc");
    if (view) refuse("resource views");
    auto object = object_over(resource);
    object->settings = *settings;
    validate_settings(*object);
    check_new_object(*object);
    *texture = add(std::move(object));
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t* surface,
                                    const cudaResourceDesc* resource) {
  return api([&] {
    TEXSIM_GIVEN(surface, "the pointer for the handle");
    TEXSIM_REQUIRE(!resource || resource->resType == cudaResourceTypeArray, resource_type,
                   "resType is not cudaResourceTypeArray");
    auto object = object_over(resource);
    object->is_surface = true;
    check_new_object(*object);
    *surface = add(std::move(object));
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return api([&] { destroy(texture); });
}
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
  return api([&] { destroy(surface); });
}
cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaTextureObject_t texture) {
  return api([&] { give(resource, live_object(texture).resource); });
}
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* settings,
                                            cudaTextureObject_t texture) {
  return api([&] { give(settings, live_object(texture).settings); });
}
cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource,
                                             cudaSurfaceObject_t surface) {
  return cudaGetTextureObjectResourceDesc(resource, surface);
}
