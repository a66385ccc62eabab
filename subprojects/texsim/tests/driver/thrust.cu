// Thrust's vectors and algorithms, in turn with kernels and textures.
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cstdio>

#include "../fixtures.cuh"

#define EXPECT(...) \
  if (!(__VA_ARGS__)) return std::printf("line %d: %s\n", __LINE__, #__VA_ARGS__), 1

static __constant__ float scale;

static __global__ void twice(float* values) { values[threadIdx.x] *= 2; }

int main() {
  thrust::device_vector<float> values(8);
  thrust::sequence(values.begin(), values.end(), 1.0F);
  float* raw = thrust::raw_pointer_cast(values.data());
  twice<<<1, 8>>>(raw);
  EXPECT(values[7] == 16);
  twice<<<1, 8>>>(raw);
  EXPECT(thrust::reduce(values.begin(), values.end()) == 144);

  const float three = 3;
  cudaMemcpyToSymbol(scale, &three, sizeof three);
  const auto texture = texture_of(over(raw, 8 * sizeof(float)));
  const auto other = thrust::device_malloc<float>(8);
  thrust::transform(thrust::counting_iterator<int>(0), thrust::counting_iterator<int>(8), other,
                    [=] __device__(int i) { return scale * tex1Dfetch<float>(texture, 7 - i); });
  EXPECT(download(other.get(), 8)[0] == 96);

  thrust::sort(thrust::cuda::par.on(nullptr), other.get(), other.get() + 8);
  thrust::inclusive_scan(thrust::device, other.get(), other.get() + 8, raw);
  const thrust::host_vector<float> sums = values;
  EXPECT(sums[1] == 36 && *thrust::max_element(other, other + 8) == 96);
#ifdef SLIP
  std::printf("%g\n", *raw);
#endif
  thrust::device_free(other);
  return cudaDestroyTextureObject(texture);
}
