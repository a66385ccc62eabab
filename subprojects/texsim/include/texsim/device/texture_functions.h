// The tex* functions. Each fills in a request, and converts the four registers that come back.
#pragma once

#include "../cuda/texel_types.h"
#include "../cuda/textures.h"
#include "../sampler/types.h"
#include "../site.h"
#include "storage.h"

// As a default argument, this is the place of the call.
#define TEXSIM_SITE texsim::Site site = {__builtin_FILE(), __builtin_LINE()}

namespace texsim {

// The type that a fetch asks for, as one number that is quick to compare.
constexpr unsigned type_code(cudaChannelFormatKind kind, int bits, int channels) {
  return kind << 16 | bits << 8 | channels;
}

sampler::Result fetch(cudaTextureObject_t texture, const sampler::Request& request, unsigned type,
                      const Site& site);

template <class T>
TEXSIM_UNCHECKED inline T fetch_as(cudaTextureObject_t texture, const sampler::Request& request,
                                   const Site& site) {
  using Texel = TexelTraits<T>;
  static_assert(Texel::channels != 0,
                "a fetch returns 1, 2 or 4 channels of float or of 8-, 16- or 32-bit integers");
  constexpr unsigned type = type_code(Texel::kind, Texel::bits, Texel::channels);
  const sampler::Result result = fetch(texture, request, type, site);
  using Channel = typename Texel::Channel;
  const auto* channel = reinterpret_cast<const Channel*>(result.channel);
  constexpr int step = sizeof result.channel[0] / sizeof(Channel);
  if constexpr (Texel::channels == 4) {
    return {channel[0], channel[step], channel[2 * step], channel[3 * step]};
  } else if constexpr (Texel::channels == 2) {
    return {channel[0], channel[step]};
  } else {
    return T{channel[0]};
  }
}

}  // namespace texsim

#define TEXSIM_LIST(...) __VA_ARGS__

// Each function has two forms, `T tex2D<T>(texture, ...)` and `tex2D(T* result, texture, ...)`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists
#define TEXSIM_FETCH(name, shape, call, parameters, ...)                                           \
  template <class T>                                                                               \
  TEXSIM_UNCHECKED inline T name(cudaTextureObject_t texture, TEXSIM_LIST parameters,              \
                                 TEXSIM_SITE) {                                                    \
    return texsim::fetch_as<T>(                                                                    \
        texture, {texsim::sampler::Shape::shape, texsim::sampler::Call::call, __VA_ARGS__}, site); \
  }                                                                                                \
  template <class T>                                                                               \
  inline void name(T* result, cudaTextureObject_t texture, TEXSIM_LIST parameters, TEXSIM_SITE) {  \
    *result = texsim::fetch_as<T>(                                                                 \
        texture, {texsim::sampler::Shape::shape, texsim::sampler::Call::call, __VA_ARGS__}, site); \
  }

#define TEXSIM_FETCHES(name, shape, parameters, coordinates, Gradient, dx_list, dy_list)    \
  TEXSIM_FETCH(name, shape, plain, parameters, TEXSIM_LIST coordinates)                     \
  TEXSIM_FETCH(name##Lod, shape, lod, (TEXSIM_LIST parameters, float lod),                  \
               TEXSIM_LIST coordinates, lod)                                                \
  TEXSIM_FETCH(name##Grad, shape, grad, (TEXSIM_LIST parameters, Gradient dx, Gradient dy), \
               TEXSIM_LIST coordinates, 0, {TEXSIM_LIST dx_list}, {TEXSIM_LIST dy_list})
// NOLINTEND(bugprone-macro-parentheses)

TEXSIM_FETCH(tex1Dfetch, linear, plain, (int x), 0, 0, 0, x)
TEXSIM_FETCH(tex2Dgather, d2, gather, (float x, float y, int channel = 0), x, y, 0, channel)
TEXSIM_FETCHES(tex1D, d1, (float x), (x, 0, 0, 0), float, (dx), (dy))
TEXSIM_FETCHES(tex2D, d2, (float x, float y), (x, y, 0, 0), float2, (dx.x, dx.y), (dy.x, dy.y))
TEXSIM_FETCHES(tex3D, d3, (float x, float y, float z), (x, y, z, 0), float4, (dx.x, dx.y, dx.z),
               (dy.x, dy.y, dy.z))
TEXSIM_FETCHES(tex1DLayered, layered1d, (float x, int layer), (x, 0, 0, layer), float, (dx), (dy))
TEXSIM_FETCHES(tex2DLayered, layered2d, (float x, float y, int layer), (x, y, 0, layer), float2,
               (dx.x, dx.y), (dy.x, dy.y))
TEXSIM_FETCHES(texCubemap, cubemap, (float x, float y, float z), (x, y, z, 0), float4,
               (dx.x, dx.y, dx.z), (dy.x, dy.y, dy.z))
TEXSIM_FETCHES(texCubemapLayered, layered_cubemap, (float x, float y, float z, int layer),
               (x, y, z, layer), float4, (dx.x, dx.y, dx.z), (dy.x, dy.y, dy.z))
#undef TEXSIM_FETCHES
#undef TEXSIM_FETCH
