// The runtime calls that create, describe and destroy texture and surface objects.
#include "objects.h"

#include <algorithm>

#include "device.h"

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
  require(start && reinterpret_cast<size_t>(start) % properties().textureAlignment == 0);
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
      require(width <= max_linear_texels(object.format));
      return attach_memory(object, res.linear.devPtr, width, 1, 0);
    }
    case cudaResourceTypePitch2D: {
      const auto& [start, channels, width, height, pitch] = res.pitch2D;
      const int* limit = properties().maxTexture2DLinear;
      object.format = format_of(channels);
      require(width <= static_cast<size_t>(limit[0]) && height <= static_cast<size_t>(limit[1]) &&
              pitch <= static_cast<size_t>(limit[2]));
      require(pitch % properties().texturePitchAlignment == 0);
      return attach_memory(object, start, width, height, pitch);
    }
  }
  fail(cudaErrorInvalidValue);
}

void validate_settings(const Object& object) {
  const cudaTextureDesc& s = object.settings;
  const bool is_float = object.format.kind == sampler::Kind::floating;
  const bool normalizes = s.readMode == cudaReadModeNormalizedFloat;
  const bool can_normalize = !is_float && object.format.bits < 32;
  require(s.filterMode != cudaFilterModeLinear || is_float || (normalizes && can_normalize),
          cudaErrorInvalidFilterSetting);
  require(!normalizes || can_normalize, cudaErrorInvalidNormSetting);
  const int axes = object.shape <= sampler::Shape::d1   ? 1
                   : object.shape == sampler::Shape::d3 ? 3
                                                        : 2;
  require(std::all_of(s.addressMode, s.addressMode + axes,
                      [](unsigned mode) { return mode <= cudaAddressModeBorder; }));
  require(s.filterMode <= cudaFilterModeLinear && s.mipmapFilterMode <= cudaFilterModeLinear);
  require(s.seamlessCubemap == 0 || object.shape >= sampler::Shape::cubemap);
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
  require(handle <= max_objects, cudaErrorMemoryAllocation);
  gpu.free_handles.erase(handle);
  if (handle >= gpu.objects.size()) gpu.objects.resize(handle + 1);
  if (object->memory) ++object->memory->live_objects;
  gpu.objects[handle] = std::move(object);
  return handle;
}

std::unique_ptr<Object> object_over(const cudaResourceDesc* resource) {
  require(resource != nullptr);
  auto object = std::make_unique<Object>();
  object->resource = *resource;
  attach_resource(*object);
  return object;
}

const Object& live_object(cudaTextureObject_t handle) {
  const Object* object = find_object(handle);
  require(object && !object->destruction.happened);
  return *object;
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

Object* find_object(cudaTextureObject_t handle) {
  return handle < device().objects.size() ? device().objects[handle].get() : nullptr;
}

}  // namespace texsim

using namespace texsim;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* settings,
                                    const cudaResourceViewDesc* view) {
  return api([&] {
    require(texture && settings);
    if (view) refuse("cudaResourceViewDesc");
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
    require(surface && resource && resource->resType == cudaResourceTypeArray);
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
