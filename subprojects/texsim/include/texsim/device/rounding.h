// Arithmetic and conversions that name their rounding.
#pragma once

#include <math.h>

#include "../rounding.h"

namespace texsim {

// Keeps the compiler from fusing the operation before this with the one after.
template <class T>
T rounded(T value) {
  const volatile T stored = value;
  return stored;
}

enum class Operation { add, multiply, divide, root, fuse };
float directed(Rounding rounding, Operation operation, float a, float b = 0, float c = 0);
double directed(Rounding rounding, Operation operation, double a, double b = 0, double c = 0);
template <class To, class From>
To converted(Rounding rounding, From value);

}  // namespace texsim

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define TEXSIM_NEAREST(T, p, fused) \
  inline T __##p##add_rn(T a, T b) { return texsim::rounded(a) + texsim::rounded(b); } \
  inline T __##p##sub_rn(T a, T b) { return __##p##add_rn(a, -b); } \
  inline T __##p##mul_rn(T a, T b) { return texsim::rounded(a * b); } \
  inline T __##p##div_rn(T a, T b) { return a / b; } \
  inline T __##p##rcp_rn(T a) { return 1 / a; } \
  inline T __##p##sqrt_rn(T a) { return sqrt(a); } \
  inline T __##fused##_rn(T a, T b, T c) { return fma(a, b, c); }
#define TEXSIM_DO(mode, operation, ...) \
  { return texsim::directed(texsim::Rounding::mode, texsim::Operation::operation, __VA_ARGS__); }
#define TEXSIM_DIRECTED(T, p, fused, suffix, mode) \
  inline T __##p##add_##suffix(T a, T b) TEXSIM_DO(mode, add, a, b) \
  inline T __##p##sub_##suffix(T a, T b) TEXSIM_DO(mode, add, a, -b) \
  inline T __##p##mul_##suffix(T a, T b) TEXSIM_DO(mode, multiply, a, b) \
  inline T __##p##div_##suffix(T a, T b) TEXSIM_DO(mode, divide, a, b) \
  inline T __##p##rcp_##suffix(T a) TEXSIM_DO(mode, divide, T{1}, a) \
  inline T __##p##sqrt_##suffix(T a) TEXSIM_DO(mode, root, a) \
  inline T __##fused##_##suffix(T a, T b, T c) TEXSIM_DO(mode, fuse, a, b, c)
#define TEXSIM_CONVERT(name, To, From, Wide, mode) \
  inline To name(From x) { return texsim::converted<To, Wide>(texsim::Rounding::mode, x); }
#define TEXSIM_CONVERSIONS(suffix, mode) \
  TEXSIM_CONVERT(__double2float_##suffix, float, double, double, mode) \
  TEXSIM_CONVERT(__int2float_##suffix, float, int, double, mode) \
  TEXSIM_CONVERT(__uint2float_##suffix, float, unsigned, double, mode) \
  TEXSIM_CONVERT(__ll2float_##suffix, float, long long, long long, mode) \
  TEXSIM_CONVERT(__ull2float_##suffix, float, unsigned long long, unsigned long long, mode) \
  TEXSIM_CONVERT(__ll2double_##suffix, double, long long, long long, mode) \
  TEXSIM_CONVERT(__ull2double_##suffix, double, unsigned long long, unsigned long long, mode)
#define TEXSIM_MODE(suffix, mode) \
  TEXSIM_DIRECTED(float, f, fmaf, suffix, mode) \
  TEXSIM_DIRECTED(double, d, fma, suffix, mode) \
  TEXSIM_CONVERSIONS(suffix, mode)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

TEXSIM_NEAREST(float, f, fmaf)
TEXSIM_NEAREST(double, d, fma)
TEXSIM_CONVERSIONS(rn, nearest)
TEXSIM_MODE(rz, zero)
TEXSIM_MODE(rd, down)
TEXSIM_MODE(ru, up)
inline double __int2double_rn(int x) { return x; }
inline double __uint2double_rn(unsigned x) { return x; }
