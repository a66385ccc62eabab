// The driver API: arrays, textures and surfaces, by way of the runtime's descriptors.
#include <algorithm>
#include <cstring>

#include "driver_call.h"

namespace texsim {
namespace {

constexpr struct {
  CUarray_format name;
  sampler::Kind kind;
  int bits;
} driver_formats[] = {{CU_AD_FORMAT_UNSIGNED_INT8, sampler::Kind::unsigned_int, 8},
                      {CU_AD_FORMAT_UNSIGNED_INT16, sampler::Kind::unsigned_int, 16},
                      {CU_AD_FORMAT_UNSIGNED_INT32, sampler::Kind::unsigned_int, 32},
                      {CU_AD_FORMAT_SIGNED_INT8, sampler::Kind::signed_int, 8},
                      {CU_AD_FORMAT_SIGNED_INT16, sampler::Kind::signed_int, 16},
                      {CU_AD_FORMAT_SIGNED_INT32, sampler::Kind::signed_int, 32},
                      {CU_AD_FORMAT_HALF, sampler::Kind::floating, 16},
                      {CU_AD_FORMAT_FLOAT, sampler::Kind::floating, 32}};

cudaChannelFormatDesc channels_of(CUarray_format name, unsigned count) {
  TEXSIM_REQUIRE(count >= 1 && count <= 4, channel_format, "it has %u channels", count);
  for (const auto& [known, kind, bits] : driver_formats) {
    if (known == name)
      return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0,
              static_cast<cudaChannelFormatKind>(kind)};
  }
  deny(refusal::channel_format, format("the format is %#x", name));
}

CUarray_format driver_format(const sampler::Format& f) {
  return std::ranges::find_if(
             driver_formats,
             [&](const auto& known) { return known.kind == f.kind && known.bits == f.bits; })
      ->name;
}

cudaMipmappedArray_t as_mipmap(CUmipmappedArray mipmap) {
  return reinterpret_cast<cudaMipmappedArray_t>(mipmap);
}

cudaResourceDesc for_runtime(const CUDA_RESOURCE_DESC* resource) {
  TEXSIM_GIVEN(resource, "the CUDA_RESOURCE_DESC");
  cudaResourceDesc own{};
  own.resType = static_cast<cudaResourceType>(resource->resType);
  const auto& linear = resource->res.linear;
  const auto& pitched = resource->res.pitch2D;
  if (own.resType == cudaResourceTypeArray)
    own.res.array.array = as_array(resource->res.array.hArray);
  if (own.resType == cudaResourceTypeMipmappedArray)
    own.res.mipmap.mipmap = as_mipmap(resource->res.mipmap.hMipmappedArray);
  if (own.resType == cudaResourceTypeLinear)
    own.res.linear = {as_pointer(linear.devPtr), channels_of(linear.format, linear.numChannels),
                      linear.sizeInBytes};
  if (own.resType == cudaResourceTypePitch2D)
    own.res.pitch2D = {as_pointer(pitched.devPtr), channels_of(pitched.format, pitched.numChannels),
                       pitched.width, pitched.height, pitched.pitchInBytes};
  return own;
}

CUDA_RESOURCE_DESC resource_for_driver(const Object& object) {
  const auto& res = object.resource.res;
  const auto address = reinterpret_cast<CUdeviceptr>(object.levels[0].texels);
  const CUarray_format name = driver_format(object.format);
  const unsigned channels = object.format.channels;
  CUDA_RESOURCE_DESC own{};
  own.resType = static_cast<CUresourcetype>(object.resource.resType);
  if (own.resType == CU_RESOURCE_TYPE_ARRAY)
    own.res.array.hArray = reinterpret_cast<CUarray>(res.array.array);
  if (own.resType == CU_RESOURCE_TYPE_MIPMAPPED_ARRAY)
    own.res.mipmap.hMipmappedArray = reinterpret_cast<CUmipmappedArray>(res.mipmap.mipmap);
  if (own.resType == CU_RESOURCE_TYPE_LINEAR)
    own.res.linear = {address, name, channels, res.linear.sizeInBytes};
  if (own.resType == CU_RESOURCE_TYPE_PITCH2D)
    own.res.pitch2D = {
        address, name, channels, res.pitch2D.width, res.pitch2D.height, res.pitch2D.pitchInBytes};
  return own;
}

sampler::Format format_in(const cudaResourceDesc& resource) {
  return object_over(&resource)->format;
}

// The fields that the two descriptors share.
template <class To, class From>
To with_shared_fields(const From& from) {
  To to{};
  std::memcpy(to.addressMode, from.addressMode, sizeof to.addressMode);
  std::copy_n(from.borderColor, 4, to.borderColor);
  to.filterMode = static_cast<decltype(to.filterMode)>(from.filterMode);
  to.mipmapFilterMode = static_cast<decltype(to.filterMode)>(from.mipmapFilterMode);
  to.maxAnisotropy = from.maxAnisotropy;
  to.mipmapLevelBias = from.mipmapLevelBias;
  to.minMipmapLevelClamp = from.minMipmapLevelClamp;
  to.maxMipmapLevelClamp = from.maxMipmapLevelClamp;
  return to;
}

constexpr std::pair<unsigned, int cudaTextureDesc::*> texture_flags[] = {
    {CU_TRSF_NORMALIZED_COORDINATES, &cudaTextureDesc::normalizedCoords},
    {CU_TRSF_SRGB, &cudaTextureDesc::sRGB},
    {CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION, &cudaTextureDesc::disableTrilinearOptimization},
    {CU_TRSF_SEAMLESS_CUBEMAP, &cudaTextureDesc::seamlessCubemap}};

// The driver normalizes what it can unless it is told not to, and the runtime only if it is told
// to.
cudaTextureDesc for_runtime(const CUDA_TEXTURE_DESC* settings, const sampler::Format& texels) {
  TEXSIM_GIVEN(settings, "the CUDA_TEXTURE_DESC");
  auto own = with_shared_fields<cudaTextureDesc>(*settings);
  unsigned unknown = settings->flags & ~CU_TRSF_READ_AS_INTEGER;
  for (const auto& [flag, field] : texture_flags) {
    own.*field = (settings->flags & flag) != 0;
    unknown &= ~flag;
  }
  TEXSIM_REQUIRE(unknown == 0, unknown_value, "the flags are %#x", settings->flags);
  if (texels.kind != sampler::Kind::floating && texels.bits < 32 &&
      (settings->flags & CU_TRSF_READ_AS_INTEGER) == 0)
    own.readMode = cudaReadModeNormalizedFloat;
  return own;
}

CUDA_TEXTURE_DESC settings_for_driver(const Object& object) {
  auto own = with_shared_fields<CUDA_TEXTURE_DESC>(object.settings);
  for (const auto& [flag, field] : texture_flags)
    own.flags |= object.settings.*field != 0 ? flag : 0;
  if (object.format.kind != sampler::Kind::floating &&
      object.settings.readMode == cudaReadModeElementType)
    own.flags |= CU_TRSF_READ_AS_INTEGER;
  return own;
}

}  // namespace
}  // namespace texsim

using namespace texsim;

CUresult cuArray3DCreate(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* shape) {
  return driver_call([&] {
    TEXSIM_GIVEN(shape, "the descriptor");
    const cudaChannelFormatDesc channels = channels_of(shape->Format, shape->NumChannels);
    pass_on(cudaMalloc3DArray(reinterpret_cast<cudaArray_t*>(array), &channels,
                              {shape->Width, shape->Height, shape->Depth}, shape->Flags));
  });
}
CUresult cuArrayCreate(CUarray* array, const CUDA_ARRAY_DESCRIPTOR* shape) {
  return driver_call([&] {
    TEXSIM_GIVEN(shape, "the descriptor");
    const CUDA_ARRAY3D_DESCRIPTOR deep{shape->Width,  shape->Height,      0,
                                       shape->Format, shape->NumChannels, 0};
    pass_on(cuArray3DCreate(array, &deep));
  });
}
CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR* shape, CUarray handle) {
  return driver_call([&] {
    const cudaArray& a = array_of(as_array(handle));
    give(shape, CUDA_ARRAY3D_DESCRIPTOR{a.extent.width, a.extent.height, a.extent.depth,
                                        driver_format(a.format),
                                        static_cast<unsigned>(a.format.channels), a.flags});
  });
}
CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR* shape, CUarray handle) {
  return driver_call([&] {
    const cudaArray& a = array_of(as_array(handle));
    give(shape, CUDA_ARRAY_DESCRIPTOR{a.extent.width, a.extent.height, driver_format(a.format),
                                      static_cast<unsigned>(a.format.channels)});
  });
}
CUresult cuArrayDestroy(CUarray array) {
  return driver_call([&] {
    TEXSIM_REQUIRE(array, no_handle, "the array is null");
    pass_on(cudaFreeArray(as_array(array)));
  });
}
CUresult cuMipmappedArrayCreate(CUmipmappedArray* mipmap, const CUDA_ARRAY3D_DESCRIPTOR* shape,
                                unsigned levels) {
  return driver_call([&] {
    TEXSIM_GIVEN(shape, "the descriptor");
    const cudaChannelFormatDesc channels = channels_of(shape->Format, shape->NumChannels);
    pass_on(cudaMallocMipmappedArray(reinterpret_cast<cudaMipmappedArray_t*>(mipmap), &channels,
                                     {shape->Width, shape->Height, shape->Depth}, levels,
                                     shape->Flags));
  });
}
CUresult cuMipmappedArrayGetLevel(CUarray* array, CUmipmappedArray mipmap, unsigned level) {
  return driver_call([&] {
    pass_on(cudaGetMipmappedArrayLevel(reinterpret_cast<cudaArray_t*>(array), as_mipmap(mipmap),
                                       level));
  });
}
CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
  return driver_call([&] { pass_on(cudaFreeMipmappedArray(as_mipmap(mipmap))); });
}
CUresult cuTexObjectCreate(CUtexObject* texture, const CUDA_RESOURCE_DESC* resource,
                           const CUDA_TEXTURE_DESC* settings, const CUDA_RESOURCE_VIEW_DESC* view) {
  return driver_call([&] {
    if (view) refuse("resource views");
    const cudaResourceDesc own_resource = for_runtime(resource);
    const cudaTextureDesc own_settings = for_runtime(settings, format_in(own_resource));
    pass_on(cudaCreateTextureObject(texture, &own_resource, &own_settings, nullptr));
  });
}
CUresult cuSurfObjectCreate(CUsurfObject* surface, const CUDA_RESOURCE_DESC* resource) {
  return driver_call([&] {
    const cudaResourceDesc own = for_runtime(resource);
    pass_on(cudaCreateSurfaceObject(surface, &own));
  });
}
CUresult cuTexObjectDestroy(CUtexObject texture) {
  return driver_call([&] { pass_on(cudaDestroyTextureObject(texture)); });
}
CUresult cuSurfObjectDestroy(CUsurfObject surface) {
  return driver_call([&] { pass_on(cudaDestroySurfaceObject(surface)); });
}
CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUtexObject texture) {
  return driver_call([&] { give(resource, resource_for_driver(live_object(texture))); });
}
CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUsurfObject surface) {
  return driver_call([&] { give(resource, resource_for_driver(live_object(surface))); });
}
CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC* settings, CUtexObject texture) {
  return driver_call([&] { give(settings, settings_for_driver(live_object(texture))); });
}
