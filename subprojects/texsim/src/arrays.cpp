#include "arrays.h"

#include <algorithm>
#include <bit>
#include <csignal>

#include "device.h"

namespace texsim {

using sampler::Shape;

sampler::Format format_of(const cudaChannelFormatDesc& c) {
  const bool has_size = c.x == 16 || c.x == 32 || (c.x == 8 && c.f != cudaChannelFormatKindFloat);
  const int count = c.y == 0 ? 1 : c.z == 0 ? 2 : 4;
  const bool is_even = c.y == (count > 1 ? c.x : 0) && c.z == (count > 2 ? c.x : 0) && c.w == c.z;
  if (!has_size || !is_even || c.f > cudaChannelFormatKindFloat) {
    const bool is_empty = c.f == cudaChannelFormatKindNone;
    deny(refusal::channel_format,
         is_empty ? "the format is empty"
                  : format("the channels have %d, %d, %d and %d bits, of kind %u", c.x, c.y, c.z,
                           c.w, c.f),
         is_empty ? "cudaCreateChannelDesc<T> gives that for a type that is no texel, such as "
                    "float3, double or half"
         : c.x > 0 && c.x <= 4                ? "the sizes count bits, not bytes"
         : has_size && c.z == c.x && c.w == 0 ? "no texel has three channels, so pad it to four"
                                              : nullptr);
  }
  return {static_cast<sampler::Kind>(c.f), c.x, count};
}

cudaArray& array_of(cudaArray_const_t handle) { return look_up(device().arrays, handle, "array"); }

namespace {

std::string spell(cudaExtent e) { return format("%zu x %zu x %zu", e.width, e.height, e.depth); }

Shape shape_of(cudaExtent e, unsigned flags) {
  const auto demand = [&](bool holds, const char* what) {
    if (!holds) deny(refusal::array_shape, "the extent is " + spell(e), what);
  };
  const bool layered = (flags & cudaArrayLayered) != 0,
             is_cubemap = (flags & cudaArrayCubemap) != 0;
  demand(e.width > 0, "an array is at least one texel wide");
  demand(!is_cubemap ||
             (e.width == e.height && e.depth > 0 && (layered ? e.depth % 6 == 0 : e.depth == 6)),
         "a cubemap is square, with a depth of 6 for each cube");
  demand(!layered || e.depth > 0, "the depth of a layered array counts its layers");
  demand(layered || e.height > 0 || e.depth == 0, "a depth with no height needs cudaArrayLayered");
  demand((flags & cudaArrayTextureGather) == 0 || (e.height > 0 && e.depth == 0),
         "cudaArrayTextureGather is for plain 2D arrays");
  if (is_cubemap) return layered ? Shape::layered_cubemap : Shape::cubemap;
  if (layered) return e.height == 0 ? Shape::layered1d : Shape::layered2d;
  return e.height == 0 ? Shape::d1 : e.depth == 0 ? Shape::d2 : Shape::d3;
}

bool is_within(cudaExtent e, cudaExtent limit) {
  return e.width <= limit.width && e.height <= limit.height && e.depth <= limit.depth;
}

cudaExtent limit_for(Shape shape, cudaExtent e, unsigned flags, bool mipmapped) {
  const cudaDeviceProp& p = properties();
  const auto extent = [](size_t width, size_t height, size_t depth) {
    return cudaExtent{width, height, depth};
  };
  const auto flat = [&](const int* limit) { return extent(limit[0], limit[1], 0); };
  const auto deep = [&](const int* limit) { return extent(limit[0], limit[1], limit[2]); };
  if ((flags & cudaArrayTextureGather) != 0) return flat(p.maxTexture2DGather);
  switch (shape) {
    case Shape::d1:
      return extent(mipmapped                                  ? p.maxTexture1DMipmap
                    : (flags & cudaArraySurfaceLoadStore) != 0 ? p.maxSurface1D
                                                               : p.maxTexture1D,
                    0, 0);
    case Shape::d2:
      return flat(mipmapped ? p.maxTexture2DMipmap : p.maxTexture2D);
    case Shape::d3:
      return deep(is_within(e, deep(p.maxTexture3DAlt)) ? p.maxTexture3DAlt : p.maxTexture3D);
    case Shape::layered1d:
    case Shape::layered2d:
      return deep(p.maxTexture2DLayered);
    default:
      return extent(p.maxTextureCubemap, p.maxTextureCubemap, p.maxTextureCubemapLayered[1]);
  }
}

std::vector<std::shared_ptr<cudaArray>> allocate_levels(const cudaChannelFormatDesc* channels,
                                                        cudaExtent extent, unsigned flags,
                                                        unsigned count, bool mipmapped) {
  TEXSIM_GIVEN(channels, "the format");
  constexpr unsigned covered =
      cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather;
  TEXSIM_REQUIRE((flags & ~(covered | 0xe0)) == 0, unknown_value, "the flags are %#x", flags);
  if ((flags & ~covered) != 0) refuse("sparse arrays, and those for graphics");
  const Shape shape = shape_of(extent, flags);
  const sampler::Format format = format_of(*channels);
  const cudaExtent limit = limit_for(shape, extent, flags, mipmapped);
  TEXSIM_REQUIRE(is_within(extent, limit), array_limit, "the extent is %s, and the limit %s",
                 spell(extent).c_str(), spell(limit).c_str());
  const size_t largest =
      std::max({extent.width, extent.height, shape == Shape::d3 ? extent.depth : 0});
  count = std::clamp<unsigned>(count, 1, std::bit_width(largest));

  std::vector<std::shared_ptr<cudaArray>> levels;
  std::vector<size_t> offsets = {0};
  const auto at_least_one = [](size_t size) { return std::max(static_cast<int>(size), 1); };
  const auto halve = [](size_t& size) { size = size > 1 ? size / 2 : size; };
  while (levels.size() < count) {
    sampler::Level level{nullptr,
                         at_least_one(extent.width),
                         at_least_one(extent.height),
                         at_least_one(extent.depth),
                         extent.width * texel_bytes(format),
                         0};
    level.slice_pitch_bytes = level.row_pitch_bytes * level.height;
    offsets.push_back(offsets.back() + level.slice_pitch_bytes * level.depth);
    levels.push_back(std::make_shared<cudaArray>(
        cudaArray{*channels, extent, flags, shape, format, level, nullptr, mipmapped}));
    halve(extent.width);
    halve(extent.height);
    if (shape == Shape::d3) halve(extent.depth);
  }
  const std::shared_ptr<Memory> memory = allocate(Memory::array, offsets.back());
  for (size_t i = 0; i < count; ++i) {
    levels[i]->memory = memory;
    levels[i]->level.texels = memory->base + offsets[i];
    device().arrays.add(levels[i]);
  }
  return levels;
}

template <class T>
T& about_to_free(const Handles<T>& handles, const T* handle) {
  finish_all();
  if (!handles.find(handle)) {
    report(rule::double_release, call_site(),
           "this array was already freed, or never allocated; the driver crashes the host");
    std::raise(SIGSEGV);
  }
  return look_up(handles, handle, "array");
}

}  // namespace
}  // namespace texsim

using namespace texsim;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* channels,
                              cudaExtent extent, unsigned flags) {
  return api([&] {
    give(array, nullptr);
    *array = allocate_levels(channels, extent, flags, 1, false)[0].get();
  });
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* channels, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, channels, {width, height, 0}, flags);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* mipmap,
                                     const cudaChannelFormatDesc* channels, cudaExtent extent,
                                     unsigned levels, unsigned flags) {
  return api([&] {
    give(mipmap, nullptr);
    *mipmap = device().mipmaps.add(std::make_shared<cudaMipmappedArray>(
        cudaMipmappedArray{allocate_levels(channels, extent, flags, levels, true)}));
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t* array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level) {
  return api([&] {
    const auto& levels = look_up(device().mipmaps, mipmap, "mipmapped array").levels;
    TEXSIM_REQUIRE(level < levels.size(), mipmap_level,
                   "it asks for level %u, and the array has %zu", level, levels.size());
    give(array, levels[level].get());
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* channels, cudaExtent* extent, unsigned* flags,
                             cudaArray_t handle) {
  return api([&] {
    const cudaArray& array = array_of(handle);
    if (channels) *channels = array.channels;
    if (extent) *extent = array.extent;
    if (flags) *flags = array.flags;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* channels, cudaArray_const_t array) {
  return api([&] { give(channels, array_of(array).channels); });
}

cudaError_t cudaFreeArray(cudaArray_t handle) {
  return api([&] {
    if (!handle) return;
    const cudaArray& array = about_to_free(device().arrays, handle);
    if (array.is_level) return;  // It belongs to its mipmap.
    release(*array.memory);
    device().arrays.remove(handle);
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t handle) {
  return api([&] {
    if (!handle) return;
    const auto& levels = about_to_free(device().mipmaps, handle).levels;
    release(*levels[0]->memory);
    for (const auto& level : levels) device().arrays.remove(level.get());
    device().mipmaps.remove(handle);
  });
}
