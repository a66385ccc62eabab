// Complex numbers as float2 and double2.
#pragma once

#include <math.h>

#include "cuda_runtime_api.h"

#ifdef __CUDA__  // For texsim/front_end.h.
#pragma clang force_cuda_host_device begin
#endif

using cuFloatComplex = float2;
using cuDoubleComplex = double2;
using cuComplex = cuFloatComplex;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): C and T are types
#define TEXSIM_COMPLEX(C, T, f) \
  inline C make_##C(T real, T imaginary) { return {real, imaginary}; } \
  inline T cuCreal##f(C z) { return z.x; } \
  inline T cuCimag##f(C z) { return z.y; } \
  inline T cuCabs##f(C z) { return hypot(z.x, z.y); } \
  inline C cuConj##f(C z) { return {z.x, -z.y}; } \
  inline C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; } \
  inline C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; } \
  inline C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
  inline C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); } \
  inline C cuCdiv##f(C a, C b) { \
    const T size = cuCabs##f(b); \
    return cuCmul##f({a.x / size, a.y / size}, {b.x / size, -b.y / size}); \
  }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
TEXSIM_COMPLEX(cuFloatComplex, float, f)
TEXSIM_COMPLEX(cuDoubleComplex, double, )
#undef TEXSIM_COMPLEX

inline cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
inline cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return {z.x, z.y}; }
inline cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
  return {static_cast<float>(z.x), static_cast<float>(z.y)};
}

#ifdef __CUDA__
#pragma clang force_cuda_host_device end
#endif
