// The tex* functions. Each passes its request on, and converts the four registers that come back.
#pragma once

#include <type_traits>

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

// The four registers of a sampler::Result. Nothing here goes through memory, where the memory
// checks would see it.
struct Registers {
  unsigned long long low, high;
};

// `kind` has the shape and the call above the type.
constexpr unsigned fetch_code(sampler::Shape shape, sampler::Call call) {
  return static_cast<unsigned>(shape) << 20 | static_cast<unsigned>(call) << 24;
}
Registers fetch(cudaTextureObject_t texture, unsigned kind, Site site, float x, float y, float z,
                int index, float lod = 0);
Registers fetch(cudaTextureObject_t texture, unsigned kind, Site site, float x, float y, float z,
                int index, float dx_x, float dx_y, float dx_z, float dy_x, float dy_y, float dy_z);

template <class T>
constexpr unsigned type_of() {
  using Texel = TexelTraits<T>;
  static_assert(Texel::channels != 0,
                "a fetch returns 1, 2 or 4 channels of float or of 8-, 16- or 32-bit integers");
  return type_code(Texel::kind, Texel::bits, Texel::channels);
}

#define TEXSIM_INLINE __attribute__((always_inline)) inline

template <class Channel>
TEXSIM_INLINE Channel channel_in(unsigned long long bits) {
  if constexpr (std::is_same<Channel, float>::value) {
    return __builtin_bit_cast(float, static_cast<unsigned>(bits));
  } else {
    return static_cast<Channel>(bits);
  }
}

template <class T>
TEXSIM_INLINE T texel_in(Registers r) {
  using C = typename TexelTraits<T>::Channel;
  if constexpr (TexelTraits<T>::channels == 4) {
    return {channel_in<C>(r.low), channel_in<C>(r.low >> 32), channel_in<C>(r.high),
            channel_in<C>(r.high >> 32)};
  } else if constexpr (TexelTraits<T>::channels == 2) {
    return {channel_in<C>(r.low), channel_in<C>(r.low >> 32)};
  } else {
    return T{channel_in<C>(r.low)};
  }
}

}  // namespace texsim

#define TEXSIM_LIST(...) __VA_ARGS__

// Each function has two forms, `T tex2D<T>(texture, ...)` and `tex2D(T* result, texture, ...)`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists
#define TEXSIM_TEXEL(shape, call, ...)                                                \
  constexpr unsigned kind =                                                           \
      texsim::type_of<T>() |                                                          \
      texsim::fetch_code(texsim::sampler::Shape::shape, texsim::sampler::Call::call); \
  const texsim::Registers registers = texsim::fetch(texture, kind, {file, line}, __VA_ARGS__)
#define TEXSIM_PLACE const char *file = __builtin_FILE(), int line = __builtin_LINE()
#define TEXSIM_FETCH(name, shape, call, parameters, ...)                                           \
  template <class T>                                                                               \
  inline T name(cudaTextureObject_t texture, TEXSIM_LIST parameters, TEXSIM_PLACE) {               \
    TEXSIM_TEXEL(shape, call, __VA_ARGS__);                                                        \
    return texsim::texel_in<T>(registers);                                                         \
  }                                                                                                \
  template <class T>                                                                               \
  inline void name(T* result, cudaTextureObject_t texture, TEXSIM_LIST parameters, TEXSIM_PLACE) { \
    TEXSIM_TEXEL(shape, call, __VA_ARGS__);                                                        \
    *result = texsim::texel_in<T>(registers);                                                      \
  }

#define TEXSIM_FETCHES(name, shape, parameters, coordinates, Gradient, dx_list, dy_list)    \
  TEXSIM_FETCH(name, shape, plain, parameters, TEXSIM_LIST coordinates)                     \
  TEXSIM_FETCH(name##Lod, shape, lod, (TEXSIM_LIST parameters, float lod),                  \
               TEXSIM_LIST coordinates, lod)                                                \
  TEXSIM_FETCH(name##Grad, shape, grad, (TEXSIM_LIST parameters, Gradient dx, Gradient dy), \
               TEXSIM_LIST coordinates, TEXSIM_LIST dx_list, TEXSIM_LIST dy_list)
// NOLINTEND(bugprone-macro-parentheses)

TEXSIM_FETCH(tex1Dfetch, linear, plain, (int x), 0, 0, 0, x)
TEXSIM_FETCH(tex2Dgather, d2, gather, (float x, float y, int channel = 0), x, y, 0, channel)
TEXSIM_FETCHES(tex1D, d1, (float x), (x, 0, 0, 0), float, (dx, 0, 0), (dy, 0, 0))
TEXSIM_FETCHES(tex2D, d2, (float x, float y), (x, y, 0, 0), float2, (dx.x, dx.y, 0),
               (dy.x, dy.y, 0))
TEXSIM_FETCHES(tex3D, d3, (float x, float y, float z), (x, y, z, 0), float4, (dx.x, dx.y, dx.z),
               (dy.x, dy.y, dy.z))
TEXSIM_FETCHES(tex1DLayered, layered1d, (float x, int layer), (x, 0, 0, layer), float, (dx, 0, 0),
               (dy, 0, 0))
TEXSIM_FETCHES(tex2DLayered, layered2d, (float x, float y, int layer), (x, y, 0, layer), float2,
               (dx.x, dx.y, 0), (dy.x, dy.y, 0))
TEXSIM_FETCHES(texCubemap, cubemap, (float x, float y, float z), (x, y, z, 0), float4,
               (dx.x, dx.y, dx.z), (dy.x, dy.y, dy.z))
TEXSIM_FETCHES(texCubemapLayered, layered_cubemap, (float x, float y, float z, int layer),
               (x, y, z, layer), float4, (dx.x, dx.y, dx.z), (dy.x, dy.y, dy.z))
#undef TEXSIM_TEXEL
#undef TEXSIM_PLACE
#undef TEXSIM_INLINE
#undef TEXSIM_FETCHES
#undef TEXSIM_FETCH
