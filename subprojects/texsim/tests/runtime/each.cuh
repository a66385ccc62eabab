// Kernels of one line, so that a finding is at the line of the test that expects it.
#pragma once

#include "scenario.h"

template <class Function>
__global__ void for_each_thread(Function function) {
  function(static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x));
}

template <class Function>
cudaError_t run_threads(int blocks, int threads, size_t shared_bytes, Function function) {
  for_each_thread<<<blocks, threads, shared_bytes>>>(function);
  return cudaDeviceSynchronize();
}

// `i` is the thread's index in the grid.
#define GRID(blocks, threads, shared_bytes, ...) \
  run_threads(blocks, threads, shared_bytes,     \
              [=] __device__(__attribute__((unused)) int i) { __VA_ARGS__; })
#define EACH(...) GRID(2, 4, 0, __VA_ARGS__)
