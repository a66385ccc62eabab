#include "blur.h"

__global__ void halfway(cudaTextureObject_t texture, float* result, int count) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < count) result[i] = tex1D<float>(texture, static_cast<float>(i) + 1.0F);
}

// It checks no call, to stay short. Under TEXSIM_STRICT, one that fails still fails the test.
std::vector<float> blur(const std::vector<float>& values) {
  const int count = static_cast<int>(values.size());
  const size_t bytes = values.size() * sizeof(float);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  cudaMallocArray(&resource.res.array.array, &format, count);
  cudaMemcpy2DToArray(resource.res.array.array, 0, 0, values.data(), bytes, bytes, 1,
                      cudaMemcpyHostToDevice);
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);

  float* on_device = nullptr;
  cudaMalloc(&on_device, bytes);
  halfway<<<(count + 127) / 128, 128>>>(texture, on_device, count);
  std::vector<float> result(count);
  cudaMemcpy(result.data(), on_device, bytes, cudaMemcpyDeviceToHost);
  cudaFree(on_device);
  cudaDestroyTextureObject(texture);
  cudaFreeArray(resource.res.array.array);
  return result;
}
