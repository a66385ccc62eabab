// What the device says of itself and of a kernel, less what differs from one H100 to the next.
#include "../show.h"
#include "parts.h"

static __global__ void plain(float* values) { values[0] = 1; }

static __global__ void __launch_bounds__(256) bounded(float* values) {
  __shared__ float tile[3000];
  tile[threadIdx.x] = values[1];
  __syncthreads();
  values[0] = tile[5];
}

static void attributes() {
  std::vector<int> answers;
  const int ranges[][2] = {{1, 33}, {35, 44}, {45, 92}, {95, 102}, {108, 110}, {111, 130}};
  for (const auto& [first, end] : ranges) {
    for (int attribute = first; attribute < end; ++attribute)
      cudaDeviceGetAttribute(&answers.emplace_back(), static_cast<cudaDeviceAttr>(attribute), 0);
  }
  show_all("attributes", answers);
  cudaDeviceProp p{};
  cudaGetDeviceProperties(&p, 0);
  show_all("properties", std::vector<size_t>{p.sharedMemPerBlockOptin, p.reservedSharedMemPerBlock,
                                             static_cast<size_t>(p.persistingL2CacheMaxSize),
                                             static_cast<size_t>(p.memoryPoolsSupported)});
}

static void occupancy(void (*kernel)(float*)) {
  cudaFuncAttributes a{};
  cudaFuncGetAttributes(&a, kernel);
  show_all("kernel", std::vector<int>{static_cast<int>(a.sharedSizeBytes), a.maxThreadsPerBlock,
                                      a.maxDynamicSharedSizeBytes});
  std::vector<int> resident;
  std::vector<int> best;
  for (const size_t bytes : {0, 1, 8000, 20000, 37153, 49152, 49153}) {
    for (const int threads : {1, 33, 96, 100, 256, 300, 700, 1024, 1025}) {
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident.emplace_back(), kernel, threads,
                                                    bytes);
      int blocks = 0;
      cudaOccupancyMaxPotentialBlockSize(&blocks, &best.emplace_back(), kernel, bytes, threads - 1);
      best.push_back(blocks);
    }
  }
  show_all("resident blocks", resident);
  show_all("best blocks", best);
}

void device() {
  attributes();
  occupancy(plain);
  occupancy(bounded);
  cudaEvent_t event = nullptr;
  cudaEventCreate(&event);
  show("record", cudaEventRecordWithFlags(event, nullptr, cudaEventRecordDefault));
}
