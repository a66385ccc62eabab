// Where device code and host code give different answers to the same C++.
#include <cmath>
#include <cstdint>

#include "../fixtures.cuh"
#include "parts.h"

using uchar = unsigned char;
typedef unsigned short Level;  // NOLINT(modernize-use-using): programs spell it both ways

template <class Float>
__global__ void cast(Float v) {
  printf("%g: %d %u %d %d %d %d %lld %llu\n", v, (int)v, unsigned(v), (short)v, (Level)-v,
         static_cast<uchar>(v), (std::int8_t)v, (long long)v, static_cast<std::uint64_t>(v));
}

template <class To, class From>
static __device__ To returned(From value) {
  return value;
}
static __device__ int passed(int, unsigned value) { return static_cast<int>(value); }

// NOLINTBEGIN(bugprone-narrowing-conversions): they are what is tested
__global__ void convert_with_no_cast(float v) {
  const int initialised = v * 2, other = 1;
  unsigned long added = 1;
  if (other) added += v;
  unsigned assigned[1];
  assigned[0] = other ? v : 0;
  const uchar4 pixel = make_uchar4(v, -v, floorf(v), 1);
  printf("%g: %d %lu %u %d %d %d %d %g\n", v, initialised, added, assigned[0], pixel.x, pixel.y,
         passed(1, v + 1), returned<int>(v), returned<float>(v));
}
// NOLINTEND(bugprone-narrowing-conversions)

__global__ void print_oddly(float zero, double wide_zero) {
  // NOLINTNEXTLINE(misc-redundant-expression): it makes the NaN
  const int count = printf("%f %g %e %f\n", zero / zero, sqrtf(zero - 1), 1 / zero, wide_zero);
  printf("%d\n", printf("printf returned %d, then ", count));
}

__global__ void print_in_step() {
  if (threadIdx.x == 0) printf("lanes:");
  for (int round = 0; round < 2; ++round) {
    printf(" a%d", threadIdx.x);
    printf(" b%d", threadIdx.x);
  }
  __syncthreads();
  if (threadIdx.x == 0) printf("\n");
}

static __host__ __device__ const char* side() {
#ifdef __CUDA_ARCH__
  return threadIdx.x == 0 ? "device" : "another thread";
#else
  return "host";
#endif
}

__global__ void print_side() {
#if __CUDA_ARCH__ >= 350
  printf("on the %s\n", side());
#endif
}

void conversions() {
  for (const float v : {-1.5F, -0.5F, 255.9F, 300.0F, -200.0F, 7e4F, -7e4F, 3e9F, -3e9F, 5e9F,
                        1e20F, -1e20F, INFINITY, NAN}) {
    cast<float><<<1, 1>>>(v);
    cast<double><<<1, 1>>>(v);
    convert_with_no_cast<<<1, 1>>>(v);
  }
  print_oddly<<<1, 1>>>(0, 0);
  print_in_step<<<1, 3>>>();
  print_side<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("on the %s\n", side());
}
