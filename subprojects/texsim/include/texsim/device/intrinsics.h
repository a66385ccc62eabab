// Conversions, bit operations, and loads and stores with cache hints.
#pragma once

#include <math.h>
#include <string.h>
#include <time.h>

#include <new>

#include "atomics.h"
#include "casts.h"

#define TEXSIM_TO_INTEGER(Integer, name, Float, round) \
  inline Integer name(Float x) { return texsim::saturated<Integer>(round(x)); }
#define TEXSIM_ROUNDING(mode, round)                                      \
  TEXSIM_TO_INTEGER(int, __float2int_##mode, float, round)                \
  TEXSIM_TO_INTEGER(int, __double2int_##mode, double, round)              \
  TEXSIM_TO_INTEGER(unsigned, __float2uint_##mode, float, round)          \
  TEXSIM_TO_INTEGER(unsigned, __double2uint_##mode, double, round)        \
  TEXSIM_TO_INTEGER(long long, __float2ll_##mode, float, round)           \
  TEXSIM_TO_INTEGER(long long, __double2ll_##mode, double, round)         \
  TEXSIM_TO_INTEGER(unsigned long long, __float2ull_##mode, float, round) \
  TEXSIM_TO_INTEGER(unsigned long long, __double2ull_##mode, double, round)
TEXSIM_ROUNDING(rn, rint)
TEXSIM_ROUNDING(rz, trunc)
TEXSIM_ROUNDING(rd, floor)
TEXSIM_ROUNDING(ru, ceil)
#undef TEXSIM_ROUNDING
#undef TEXSIM_TO_INTEGER

inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
inline double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
inline int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
inline int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(high * (1LL << 32) + static_cast<unsigned>(low));
}

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline unsigned __brev(unsigned x) {
  unsigned reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed |= (x >> bit & 1) << (31 - bit);
  return reversed;
}
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned long long __brevll(unsigned long long x) {
  return 1ULL * __brev(x) << 32 | __brev(x >> 32);
}
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return (1ULL * high << 32 | low) << (shift & 31) >> 32;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return (1ULL * high << 32 | low) >> (shift & 31);
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
  const unsigned long long bytes = 1ULL * high << 32 | low;
  unsigned picked = 0;
  for (int i = 0; i < 4; ++i) picked |= (bytes >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
  return picked;
}
// Without this, two integers would go to the __hadd of halves.
inline int __hadd(int a, int b) { return static_cast<int>((0LL + a + b) >> 1); }
inline int __rhadd(int a, int b) { return static_cast<int>((1LL + a + b) >> 1); }
inline unsigned __uhadd(unsigned a, unsigned b) { return (0ULL + a + b) >> 1; }
inline unsigned __urhadd(unsigned a, unsigned b) { return (1ULL + a + b) >> 1; }
inline long long __mul64hi(long long a, long long b) {
  return static_cast<long long>(static_cast<__int128>(a) * b >> 64);
}
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned __int128>(a) * b >> 64;
}
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline int __mul24(int a, int b) {
  const auto low_bits = [](long long x) { return ((x & 0xffffff) ^ 0x800000) - 0x800000; };
  return static_cast<int>(low_bits(a) * low_bits(b));
}
inline int __mulhi(int a, int b) { return static_cast<int>(1LL * a * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) { return 1ULL * a * b >> 32; }
inline unsigned __sad(int a, int b, unsigned sum) { return sum + llabs(0LL + a - b); }
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + llabs(0LL + a - b); }

// Four unsigned bytes at a time, as image code packs its pixels.
#define TEXSIM_BYTES(name, shift, value)                                  \
  inline unsigned name(unsigned first, unsigned second) {                 \
    unsigned result = 0;                                                  \
    for (int i = 0; i < 4; ++i) {                                         \
      const unsigned a = first >> 8 * i & 255, b = second >> 8 * i & 255; \
      result += (value) << (shift) * i;                                   \
    }                                                                     \
    return result;                                                        \
  }
TEXSIM_BYTES(__vadd4, 8, (a + b) & 255)
TEXSIM_BYTES(__vsub4, 8, (a - b) & 255)
TEXSIM_BYTES(__vaddus4, 8, a + b > 255 ? 255 : a + b)
TEXSIM_BYTES(__vsubus4, 8, a > b ? a - b : 0)
TEXSIM_BYTES(__vavgu4, 8, (a + b + 1) / 2)
TEXSIM_BYTES(__vminu4, 8, a < b ? a : b)
TEXSIM_BYTES(__vmaxu4, 8, a > b ? a : b)
TEXSIM_BYTES(__vabsdiffu4, 8, a > b ? a - b : b - a)
TEXSIM_BYTES(__vsadu4, 0, a > b ? a - b : b - a)
TEXSIM_BYTES(texsim_dot_of_bytes, 0, (a * b))
#undef TEXSIM_BYTES
inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  return sum + texsim_dot_of_bytes(a, b);
}
inline int __dp4a(int a, int b, int sum) {
  for (int i = 0; i < 32; i += 8)
    sum += static_cast<signed char>(a >> i) * static_cast<signed char>(b >> i);
  return sum;
}

#define TEXSIM_LOAD(name)    \
  template <class T>         \
  T name(const T* address) { \
    return *address;         \
  }
#define TEXSIM_STORE(name)                                      \
  template <class T>                                            \
  void name(T* address, typename texsim::Same<T>::type value) { \
    *address = value;                                           \
  }
TEXSIM_LOAD(__ldg)
TEXSIM_LOAD(__ldca)
TEXSIM_LOAD(__ldcg)
TEXSIM_LOAD(__ldcs)
TEXSIM_LOAD(__ldcv)
TEXSIM_LOAD(__ldlu)
TEXSIM_STORE(__stcg)
TEXSIM_STORE(__stcs)
TEXSIM_STORE(__stwb)
TEXSIM_STORE(__stwt)
#undef TEXSIM_LOAD
#undef TEXSIM_STORE
