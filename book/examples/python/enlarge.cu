// Build, in this folder: nvcc -shared -Xcompiler -fPIC enlarge.cu -o libenlarge.so

// ANCHOR: kernel
extern "C" __global__ void enlarge_kernel(cudaTextureObject_t image, float* result, int width,
                                          int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= 2 * width || y >= 2 * height) return;
  result[y * 2 * width + x] = tex2D<float>(image, (x + 0.5f) / 2, (y + 0.5f) / 2);
}
// ANCHOR_END: kernel

#ifndef __CUDACC_RTC__
// ANCHOR: host
// An exception must not reach Python, so this returns the error's text, or null.
extern "C" const char* enlarge(const float* image, float* result, int width, int height,
                               cudaStream_t stream) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t row_bytes = width * sizeof(float);
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  cudaArray_t& array = resource.res.array.array;
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture = 0;

  cudaError_t status = cudaMallocArray(&array, &format, width, height);
  if (!status)
    status = cudaMemcpy2DToArrayAsync(array, 0, 0, image, row_bytes, row_bytes, height,
                                      cudaMemcpyDeviceToDevice, stream);
  if (!status) status = cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  if (!status) {
    const dim3 blocks((width + 7) / 8, (height + 7) / 8);
    enlarge_kernel<<<blocks, dim3(16, 16), 0, stream>>>(texture, result, width, height);
    status = cudaGetLastError();
  }
  const cudaError_t waited = cudaStreamSynchronize(stream);
  if (texture) cudaDestroyTextureObject(texture);
  cudaFreeArray(array);
  cudaGetLastError();  // so that the next call does not report this one's error
  return status || waited ? cudaGetErrorString(status ? status : waited) : nullptr;
}
// ANCHOR_END: host
#endif
