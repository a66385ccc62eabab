// half and half2. Arithmetic is done in double and rounded once, to nearest even.
#pragma once

#include <math.h>

#include <type_traits>

#include "cuda_runtime_api.h"
#include "texsim/rounding.h"

#ifdef __CUDA__  // For texsim/front_end.h.
#pragma clang force_cuda_host_device begin
#endif

namespace texsim {

unsigned short half_bits(double value, Rounding rounding = Rounding::nearest);
float half_value(unsigned short bits);

}  // namespace texsim

struct __half_raw {
  unsigned short x;
};

class __half {
 public:
  __half() = default;
  constexpr __half(__half_raw raw) : bits_(raw.x) {}
  template <class T, class = std::enable_if_t<std::is_arithmetic<T>::value>>
  __half(T value) : bits_(texsim::half_bits(static_cast<double>(value))) {}
  operator __half_raw() const { return {bits_}; }
  operator float() const { return texsim::half_value(bits_); }

 private:
  unsigned short bits_;
};

struct alignas(4) __half2 {
  __half2() = default;
  constexpr __half2(__half low, __half high) : x(low), y(high) {}
  __half x, y;
};

using half = __half;
using half2 = __half2;

inline float __half2float(half h) { return h; }
inline half __float2half(float x) { return x; }
inline half __float2half_rn(float x) { return x; }
inline half __float2half_rz(float x) { return __half_raw{half_bits(x, texsim::Rounding::zero)}; }
inline half __float2half_rd(float x) { return __half_raw{half_bits(x, texsim::Rounding::down)}; }
inline half __float2half_ru(float x) { return __half_raw{half_bits(x, texsim::Rounding::up)}; }
inline half __double2half(double x) { return x; }
inline half __int2half_rn(int x) { return x; }
inline half __uint2half_rn(unsigned x) { return x; }
inline unsigned short __half_as_ushort(half h) { return __builtin_bit_cast(unsigned short, h); }
inline short __half_as_short(half h) { return __builtin_bit_cast(short, h); }
inline half __ushort_as_half(unsigned short bits) { return __half_raw{bits}; }
inline half __short_as_half(short bits) { return __ushort_as_half(bits); }

inline half2 make_half2(half low, half high) { return {low, high}; }
inline half2 __halves2half2(half low, half high) { return {low, high}; }
inline half2 __half2half2(half h) { return {h, h}; }
inline half2 __float2half2_rn(float x) { return {x, x}; }
inline half2 __floats2half2_rn(float low, float high) { return {low, high}; }
inline half2 __float22half2_rn(float2 v) { return {v.x, v.y}; }
inline float2 __half22float2(half2 h) { return {h.x, h.y}; }
inline half __low2half(half2 h) { return h.x; }
inline half __high2half(half2 h) { return h.y; }
inline float __low2float(half2 h) { return h.x; }
inline float __high2float(half2 h) { return h.y; }

// NOLINTBEGIN(bugprone-macro-parentheses): op is an operator
#define TEXSIM_HALF_ARITHMETIC(name, op)                                                        \
  inline half name(half a, half b) { return static_cast<double>(a) op static_cast<double>(b); } \
  inline half operator op(half a, half b) { return name(a, b); }                                \
  inline half2 operator op(half2 a, half2 b) { return {a.x op b.x, a.y op b.y}; }               \
  inline half& operator op## = (half & a, half b) { return a = a op b; }                        \
  inline half2& operator op## = (half2 & a, half2 b) { return a = a op b; }
#define TEXSIM_HALF_COMPARISON(name, op)                                          \
  inline bool name(half a, half b) { return __half2float(a) op __half2float(b); } \
  inline bool operator op(half a, half b) { return name(a, b); }
// NOLINTEND(bugprone-macro-parentheses)
TEXSIM_HALF_ARITHMETIC(__hadd, +)
TEXSIM_HALF_ARITHMETIC(__hsub, -)
TEXSIM_HALF_ARITHMETIC(__hmul, *)
TEXSIM_HALF_ARITHMETIC(__hdiv, /)
TEXSIM_HALF_COMPARISON(__heq, ==)
TEXSIM_HALF_COMPARISON(__hlt, <)
TEXSIM_HALF_COMPARISON(__hle, <=)
TEXSIM_HALF_COMPARISON(__hgt, >)
TEXSIM_HALF_COMPARISON(__hge, >=)
#undef TEXSIM_HALF_ARITHMETIC
#undef TEXSIM_HALF_COMPARISON

inline bool operator!=(half a, half b) { return !__heq(a, b); }
inline bool __hne(half a, half b) { return a < b || a > b; }
inline bool __hisnan(half h) { return isnan(__half2float(h)); }
inline half __hneg(half h) { return -__half2float(h); }
inline half operator-(half h) { return __hneg(h); }
inline half __habs(half h) { return fabsf(h); }
inline half __hmin(half a, half b) { return fminf(a, b); }
inline half __hmax(half a, half b) { return fmaxf(a, b); }
inline half hsqrt(half h) { return sqrt(static_cast<double>(h)); }
inline half __hfma(half a, half b, half c) {
  return fma(static_cast<double>(a), static_cast<double>(b), static_cast<double>(c));
}
inline half2 __hadd2(half2 a, half2 b) { return a + b; }
inline half2 __hsub2(half2 a, half2 b) { return a - b; }
inline half2 __hmul2(half2 a, half2 b) { return a * b; }
inline half2 __h2div(half2 a, half2 b) { return a / b; }
inline half2 __hfma2(half2 a, half2 b, half2 c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}

#ifdef __CUDA__
#pragma clang force_cuda_host_device end
#endif
