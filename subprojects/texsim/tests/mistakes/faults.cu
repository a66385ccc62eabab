// Mistakes that end a kernel, and how the error then arrives and sticks.
#include <cassert>
#include <cstdint>

#include "../fixtures.cuh"
#include "../show.h"
#include "parts.h"

static __global__ void store(float* target) { *target = 1; }
static __global__ void store_shifted(char* base) { *reinterpret_cast<float*>(base + 2) = 1; }
static __global__ void insist(int value) { assert(value == 1); }
static __global__ void write_at(cudaSurfaceObject_t surface, int x) {
  surf2Dwrite(1.0F, surface, x, 0);
}

static float* at(uintptr_t address) {
  return reinterpret_cast<float*>(address);  // NOLINT(performance-no-int-to-ptr): the mistake
}

static void outcome() {
  show("launch", cudaGetLastError());
  show("synchronise", cudaDeviceSynchronize());
}

static void sticky_error() {
  float* device = upload(tens(4));
  store<<<1, 1>>>(at(64));
  show("launch", cudaGetLastError());
  float value = 0;
  show("an innocent copy", cudaMemcpy(&value, device, 4, cudaMemcpyDeviceToHost));
  show("last error", cudaGetLastError());
  show("and again", cudaGetLastError());
  store<<<1, 1>>>(device);
  outcome();
  show("cudaMalloc", cudaMalloc(&device, 4));
  show("cudaFree", cudaFree(device));
  show("cudaDestroyTextureObject", cudaDestroyTextureObject(1));
  int count = 0;
  show("cudaGetDeviceCount", cudaGetDeviceCount(&count));
  show("cudaDeviceReset", cudaDeviceReset());
  show("cudaMalloc after it", cudaMalloc(&device, 4));
}

static void fetch(cudaTextureObject_t texture) {
  show("value", ON_DEVICE(tex1Dfetch<float>(texture, 0)));
  show("last error", cudaGetLastError());
}

static float fetch_2d(cudaTextureObject_t texture) {
  return ON_DEVICE(tex2D<float>(texture, 1.5F, 0.5F));
}

static float read_2d(cudaSurfaceObject_t surface, int x = 4,
                     cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {
  return ON_DEVICE(surf2Dread<float>(surface, x, 0, mode));
}

static void write_surface(int x) {
  write_at<<<1, 1>>>(surface_of(empty_array({4, 4, 0}, cudaArraySurfaceLoadStore)), x);
  outcome();
}

template <class T>
static void launch_with(void (*kernel)(T), T argument) {
  kernel<<<1, 1>>>(argument);
  outcome();
}

// NOLINTNEXTLINE(misc-no-recursion): that is the mistake
static __device__ __noinline__ int descend(int depth) {
  const volatile int kept = depth;
  return depth < 0 ? 0 : descend(depth + 1) * kept + 1;
}
static __global__ void recurse(float* out) {
  *out = static_cast<float>(descend(static_cast<int>(*out)));
}

alignas(512) static float host_memory[128];

const Fault faults[] = {
    {"a small integer as a pointer", sticky_error},
    {"an odd integer as a pointer", [] { launch_with(store, at(7)); }},
    {"a host pointer", [] { launch_with(store, tens(4).data()); }},
    {"a store just past an allocation", [] { launch_with(store, upload(tens(100)) + 100); }},
    {"a store just before an allocation",
     [] {
       upload(tens(4));
       launch_with(store, upload(tens(100)) - 1);
     }},
    {"a store to a small freed allocation",
     [] {
       upload(tens(4));
       float* freed = upload(tens(4));
       cudaFree(freed);
       launch_with(store, freed);
     }},
    {"a store far past an allocation", [] { launch_with(store, upload(tens(4)) + (1 << 28)); }},
    {"a misaligned store", [] { launch_with(store_shifted, upload(std::vector<char>(8))); }},
    {"endless recursion", [] { launch_with(recurse, upload(tens(1))); }},
    {"a failed assertion", [] { launch_with(insist, 2); }},
    {"a garbage handle", [] { fetch(0x5a5a5a5a5a5a); }},
    {"a small handle never created", [] { fetch(5); }},
    {"a larger handle never created", [] { fetch(100000); }},
    {"a surface's handle in a fetch",
     [] { show("value", fetch_2d(surface_of(array_of_tens({4, 4, 0})))); }},
    {"a texture's handle in a surface read",
     [] { show("value", read_2d(texture_of(over(array_of_tens({4, 4, 0}))))); }},
    {"surf2Dread on a 1D array",
     [] { show("value", read_2d(surface_of(array_of_tens({4, 0, 0})))); }},
    {"surface x in elements, zero mode",
     [] { show("value", read_2d(surface_of(array_of_tens({4, 4, 0})), 1, cudaBoundaryModeZero)); }},
    {"host memory as a linear resource", [] { fetch(texture_of(over(host_memory, 512))); }},
    {"surface x in elements", [] { write_surface(1); }},
    {"surface write outside", [] { write_surface(16); }},
    {"surface handle 0",
     [] {
       write_at<<<1, 1>>>(0, 0);
       outcome();
     }},
    {"a device pointer on the host", [] { show("value", *upload(tens(4))); }},
    {"cudaFreeArray twice",
     [] {
       cudaArray_t array = empty_array({4, 4, 0});
       show("first", cudaFreeArray(array));
       show("second", cudaFreeArray(array));
     }},
    {nullptr, nullptr},
};
