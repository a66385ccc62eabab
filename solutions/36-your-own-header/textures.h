// Owners and views of 2D and 3D textures. This header needs nothing but CUDA.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

// What a kernel takes: it owns nothing, and can be copied as bytes. Coordinates count texels.
template <class T>
struct View2D {
  cudaTextureObject_t object;

  __device__ T operator()(float x, float y) const { return tex2D<T>(object, x, y); }
};

template <class T>
struct View3D {
  cudaTextureObject_t object;

  __device__ T operator()(float x, float y, float z) const { return tex3D<T>(object, x, y, z); }
};

// An array, and the texture object on it. A depth of 0 makes a 2D one.
class TextureOwner {
 public:
  template <class T>
  TextureOwner(const T* texels, cudaExtent extent, cudaTextureFilterMode filter,
               cudaTextureAddressMode address) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    check(cudaMalloc3DArray(&resource.res.array.array, &format, extent), "cudaMalloc3DArray");
    array_.reset(resource.res.array.array);

    cudaMemcpy3DParms copy{};
    copy.srcPtr = make_cudaPitchedPtr(const_cast<T*>(texels), extent.width * sizeof(T),
                                      extent.width, extent.height);
    copy.dstArray = array_.get();
    copy.extent =
        make_cudaExtent(extent.width, extent.height, extent.depth == 0 ? 1 : extent.depth);
    copy.kind = cudaMemcpyDefault;
    check(cudaMemcpy3D(&copy), "cudaMemcpy3D");

    cudaTextureDesc sampling{};
    sampling.filterMode = filter;
    for (auto& mode : sampling.addressMode) mode = address;
    check(cudaCreateTextureObject(&object_, &resource, &sampling, nullptr),
          "cudaCreateTextureObject");
  }

  TextureOwner(TextureOwner&& other) noexcept
      : array_(std::move(other.array_)), object_(std::exchange(other.object_, 0)) {}

  // The other's destructor releases what this one held.
  TextureOwner& operator=(TextureOwner&& other) noexcept {
    std::swap(array_, other.array_);
    std::swap(object_, other.object_);
    return *this;
  }

  // The array goes after this, and so after its object.
  ~TextureOwner() {
    if (object_ != 0) cudaDestroyTextureObject(object_);
  }

  cudaTextureObject_t object() const { return object_; }

 private:
  static void check(cudaError_t status, const std::string& call) {
    if (status != cudaSuccess)
      throw std::runtime_error(call + " returned " + cudaGetErrorName(status));
  }

  struct FreeArray {
    void operator()(cudaArray_t array) const { cudaFreeArray(array); }
  };

  std::unique_ptr<cudaArray, FreeArray> array_;
  cudaTextureObject_t object_ = 0;
};

// T is float, float2 or float4. The texels are packed, and are copied. The address mode is clamp
// or border, for every axis. Wait for the kernels that use a view before its owner goes.
template <class T>
class Texture2D {
 public:
  Texture2D(const T* texels, int width, int height, cudaTextureFilterMode filter,
            cudaTextureAddressMode address)
      : owner_(texels, make_cudaExtent(width, height, 0), filter, address) {}

  View2D<T> view() const { return {owner_.object()}; }

 private:
  TextureOwner owner_;
};

template <class T>
class Texture3D {
 public:
  Texture3D(const T* texels, int width, int height, int depth, cudaTextureFilterMode filter,
            cudaTextureAddressMode address)
      : owner_(texels, make_cudaExtent(width, height, depth), filter, address) {}

  View3D<T> view() const { return {owner_.object()}; }

 private:
  TextureOwner owner_;
};
