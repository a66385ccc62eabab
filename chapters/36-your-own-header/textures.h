// Owners and views of 2D and 3D textures. This header needs nothing but CUDA.
#pragma once

#include <cuda_runtime.h>

// What a kernel takes: it owns nothing, and can be copied as bytes. Coordinates count texels.
template <class T>
struct View2D {
  __device__ T operator()(float x, float y) const { return T{}; }
};

template <class T>
struct View3D {
  __device__ T operator()(float x, float y, float z) const { return T{}; }
};

// T is float, float2 or float4. The texels are packed, and are copied. The address mode is clamp
// or border, for every axis. Wait for the kernels that use a view before its owner goes.
template <class T>
class Texture2D {
 public:
  Texture2D(const T* texels, int width, int height, cudaTextureFilterMode filter,
            cudaTextureAddressMode address) {}

  View2D<T> view() const { return {}; }
};

template <class T>
class Texture3D {
 public:
  Texture3D(const T* texels, int width, int height, int depth, cudaTextureFilterMode filter,
            cudaTextureAddressMode address) {}

  View3D<T> view() const { return {}; }
};
