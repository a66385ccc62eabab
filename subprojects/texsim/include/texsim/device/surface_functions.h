// The surf* functions. A surface moves bytes and converts nothing, and x counts bytes.
#pragma once

#include "texture_functions.h"

namespace texsim {

struct SurfaceAccess {
  sampler::Shape shape;
  int x_bytes, y, z;  // z is also the layer or the face.
  int bytes;
  cudaChannelFormatKind kind;
  cudaSurfaceBoundaryMode mode;
  Site site;
};

void read_surface(cudaSurfaceObject_t surface, const SurfaceAccess& access, void* value);
void write_surface(cudaSurfaceObject_t surface, const SurfaceAccess& access, const void* value);

template <class T>
inline constexpr bool is_surface_type = TexelTraits<T>::channels != 0;
template <>
inline constexpr bool is_surface_type<long long> = true;
template <>
inline constexpr bool is_surface_type<longlong1> = true;
template <>
inline constexpr bool is_surface_type<longlong2> = true;
template <>
inline constexpr bool is_surface_type<unsigned long long> = true;
template <>
inline constexpr bool is_surface_type<ulonglong1> = true;
template <>
inline constexpr bool is_surface_type<ulonglong2> = true;

template <class T>
TEXSIM_UNCHECKED SurfaceAccess access_as(sampler::Shape shape, int x_bytes, int y, int z,
                                         cudaSurfaceBoundaryMode mode, const Site& site) {
  static_assert(is_surface_type<T>, "a surface holds 1, 2 or 4 channels of float or of integers");
  return {shape, x_bytes, y, z, sizeof(T), TexelTraits<T>::kind, mode, {site.file, site.line}};
}

}  // namespace texsim

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists
#define TEXSIM_SURFACE_PARAMETERS(parameters)          \
  cudaSurfaceObject_t surface, TEXSIM_LIST parameters, \
      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap, TEXSIM_SITE
#define TEXSIM_SURFACE(name, shape, parameters, ...)                                           \
  template <class T>                                                                           \
  void name##write(T value, TEXSIM_SURFACE_PARAMETERS(parameters)) {                           \
    texsim::write_surface(                                                                     \
        surface, texsim::access_as<T>(texsim::sampler::Shape::shape, __VA_ARGS__, mode, site), \
        &value);                                                                               \
  }                                                                                            \
  template <class T>                                                                           \
  void name##read(T* value, TEXSIM_SURFACE_PARAMETERS(parameters)) {                           \
    T read;                                                                                    \
    texsim::read_surface(                                                                      \
        surface, texsim::access_as<T>(texsim::sampler::Shape::shape, __VA_ARGS__, mode, site), \
        &read);                                                                                \
    *value = read;                                                                             \
  }                                                                                            \
  template <class T>                                                                           \
  T name##read(TEXSIM_SURFACE_PARAMETERS(parameters)) {                                        \
    T value;                                                                                   \
    texsim::read_surface(                                                                      \
        surface, texsim::access_as<T>(texsim::sampler::Shape::shape, __VA_ARGS__, mode, site), \
        &value);                                                                               \
    return value;                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

TEXSIM_SURFACE(surf1D, d1, (int x), x, 0, 0)
TEXSIM_SURFACE(surf2D, d2, (int x, int y), x, y, 0)
TEXSIM_SURFACE(surf3D, d3, (int x, int y, int z), x, y, z)
TEXSIM_SURFACE(surf1DLayered, layered1d, (int x, int layer), x, 0, layer)
TEXSIM_SURFACE(surf2DLayered, layered2d, (int x, int y, int layer), x, y, layer)
TEXSIM_SURFACE(surfCubemap, cubemap, (int x, int y, int face), x, y, face)
TEXSIM_SURFACE(surfCubemapLayered, layered_cubemap, (int x, int y, int face), x, y, face)
#undef TEXSIM_SURFACE
#undef TEXSIM_SURFACE_PARAMETERS
