// Lets Clang judge whether a file is CUDA, with texsim's headers in place of the toolkit's. Each
// function is given the side that it has in CUDA. Nothing that is compiled this way ever runs.
#pragma once

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#ifdef __CUDA_ARCH__
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ 900
#endif

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __constant__ __attribute__((constant))
#define __shared__ __attribute__((shared))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(count)
#define __grid_constant__
#define __noinline__

// libc++ would otherwise bring in <math.h> too soon, as host code.
#define _LIBCPP_REMOVE_TRANSITIVE_INCLUDES
#include <cstddef>
#pragma clang force_cuda_host_device begin
#include <initializer_list>
#pragma clang force_cuda_host_device end

// Host code, which <math.h> would otherwise bring in below.
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>
#include <type_traits>
#include <utility>

// The parts of the standard library that CUDA has on the device too.
extern "C" {
__device__ int printf(const char*, ...);
__device__ void* malloc(size_t) noexcept;
__device__ void free(void*) noexcept;
__device__ void* memcpy(void*, const void*, size_t) noexcept;
__device__ void* memset(void*, int, size_t) noexcept;
__device__ clock_t clock() noexcept;
__device__ void __assert_fail(const char*, const char*, unsigned, const char*) noexcept;
}
__device__ void* operator new(size_t);
__device__ void* operator new[](size_t);
__device__ void operator delete(void*) noexcept;
__device__ void operator delete[](void*) noexcept;
__device__ void* operator new(size_t, void*) noexcept;
__device__ void* operator new[](size_t, void*) noexcept;
__device__ long labs(long);
__device__ long long llabs(long long);

// NOLINTBEGIN(bugprone-std-namespace-modification): overloads for the other side
namespace std {
__device__ int abs(int);
__device__ long abs(long);
__device__ long long abs(long long);
#ifndef __CUDACC_RELAXED_CONSTEXPR__
__device__ float abs(float);
__device__ double abs(double);
__device__ long double abs(long double);
template <class T>
__device__ constexpr remove_reference_t<T>&& move(T&& value) noexcept {
  return static_cast<remove_reference_t<T>&&>(value);
}
template <class T>
__device__ constexpr T&& forward(remove_reference_t<T>& value) noexcept {
  return static_cast<T&&>(value);
}
#endif
}  // namespace std
// NOLINTEND(bugprone-std-namespace-modification)

// GCC's <math.h> ends with the special functions and much of <algorithm>, all of it host code.
#define _GLIBCXX_BITS_SPECFUN_H
#pragma clang force_cuda_host_device begin
#include <math.h>

#include "cuda/vectors.h"
#include "device/casts.h"
#include "device/maths.h"
#include "device/storage.h"
#include "sampler/types.h"
#pragma clang force_cuda_host_device end

#undef _GLIBCXX_BITS_SPECFUN_H
#undef _LIBCPP_REMOVE_TRANSITIVE_INCLUDES
#if _GLIBCXX_USE_STD_SPEC_FUNCS
#include <bits/specfun.h>
#endif

#include "../cuda_runtime_api.h"
#include "cuda/overloads.h"
#include "device/kernels.h"

// Clang knows this one already.
#define __syncthreads texsim_syncthreads
#define TEXSIM_PER_THREAD __device__
#pragma clang attribute push(__attribute__((device)), apply_to = function)
#include "device/intrinsics.h"
#include "device/surface_functions.h"
#include "device/threads.h"
#pragma clang attribute pop

#include "../cuda_runtime.h"

// What Clang turns <<<>>> into, with a toolkit on the machine and without one.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = nullptr);
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = nullptr);

// Clang wants alignas before any attribute, and nvcc takes `__shared__ alignas(16) float tile[4]`.
namespace texsim {
template <class T>
__host__ __device__ constexpr size_t alignment() {
  return alignof(T);
}
template <size_t bytes>
__host__ __device__ constexpr size_t alignment() {
  return bytes;
}
}  // namespace texsim
#define alignas(...) __attribute__((aligned(::texsim::alignment<__VA_ARGS__>())))
