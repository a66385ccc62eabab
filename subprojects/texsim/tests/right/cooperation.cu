// Shared memory, barriers, warp functions and atomics.
#include <cooperative_groups.h>

#include "../fixtures.cuh"
#include "parts.h"

#ifdef __CUDA__  // clang-tidy, whose CUDA headers lack this one
__device__ void __stcs(float* address, float value);
#endif

extern __shared__ float scratch[];

__global__ void transpose(float* out, const float* in, int size) {
  __shared__ float tile[16][17];
  const dim3 corner(blockIdx.x * 16, blockIdx.y * 16);
  tile[threadIdx.y][threadIdx.x] =
      __ldg(&in[(corner.y + threadIdx.y) * size + corner.x + threadIdx.x]);
  cooperative_groups::this_thread_block().sync();
  __stcs(&out[(corner.x + threadIdx.y) * size + corner.y + threadIdx.x],
         tile[threadIdx.x][threadIdx.y]);
}

template <class T>
__global__ void reduce(T* total, const T* in) {
  extern __shared__ __align__(8) unsigned char bytes[];
  T* partial = reinterpret_cast<T*>(bytes);
  partial[threadIdx.x] = in[blockIdx.x * blockDim.x + threadIdx.x];
  for (unsigned half = blockDim.x / 2; half >= 32; half /= 2) {
    __syncthreads();
    if (threadIdx.x >= half) return;
    partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  T sum = partial[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

__global__ void exchange(int* out) {
  const int i = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int* row = out + i * 8;
  scratch[i] = i;
  row[0] = __syncthreads_count(i % 3 == 0) + scratch[63 - i];
  row[1] = __syncthreads_or(i == 5) + 2 * __syncthreads_and(i != 5);
  row[2] = __shfl_sync(~0U, i, -1, 8);
  row[3] = __shfl_up_sync(~0U, i, 3, 16);
  row[4] = __shfl_xor_sync(~0U, i, 9, 8);
  row[5] = __ballot_sync(~0U, i % 5 == 0);
  row[6] = i % 2 == 0 ? __shfl_xor_sync(0x55555555, i, 2) : __any_sync(0xaaaaaaaa, i == 33);
  row[7] = __all_sync(~0U, i < 40);
}

__global__ void histogram(unsigned* bins) {
  static __shared__ unsigned local[4];
  if (threadIdx.x < 4) local[threadIdx.x] = 0;
  __syncthreads();
  const unsigned value = (blockIdx.x * blockDim.x + threadIdx.x) * 2654435761U;
  atomicAdd(&local[value >> 30], 1);
  atomicMax(&bins[4], value >> 12);
  atomicXor(&bins[5], value >> 12);
  atomicInc(&bins[6], 999);
  for (unsigned seen = bins[7], expected = ~seen; seen != expected;) {
    expected = seen;
    seen = atomicCAS(&bins[7], expected, expected + (threadIdx.x == 0 ? 3 : 0));
    if (threadIdx.x != 0) break;
  }
  __syncthreads();
  if (threadIdx.x < 4) atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}

static __global__ void in_tiles(int* out) {
  const auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
  int sum = static_cast<int>(threadIdx.x);
  for (unsigned step = tile.size() / 2; step > 0; step /= 2) sum += tile.shfl_down(sum, step);
  tile.sync();
  out[threadIdx.x] = tile.shfl(sum, 0) * 1000 +
                     static_cast<int>(tile.ballot(threadIdx.x % 3 == 0) + tile.meta_group_rank());
}

void cooperation() {
  int* tiles = upload(std::vector<int>(64));
  in_tiles<<<1, 64>>>(tiles);
  show_all("tiles", download(tiles, 64));
  float* image = upload(tens(96 * 96));
  transpose<<<dim3(6, 6), dim3(16, 16)>>>(image, upload(tens(96 * 96)), 96);
  show_all("transposed", download(image, 96 * 96));

  std::vector<double> numbers(8192);
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = i % 97;
  double* total = upload(std::vector<double>(1));
  reduce<<<8, 1024, 1024 * sizeof(double)>>>(total, upload(numbers));
  show_all("sum", download(total, 1));

  int* rows = upload(std::vector<int>(64 * 8));
  exchange<<<1, dim3(4, 8, 2), 64 * sizeof(float)>>>(rows);
  show_all("exchanged", download(rows, 64 * 8));

  unsigned* bins = upload(std::vector<unsigned>(8));
  histogram<<<100, 100>>>(bins);
  show_all("histogram", download(bins, 8));
}
