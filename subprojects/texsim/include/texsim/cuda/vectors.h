// float2, uchar4 and the like, aligned as CUDA aligns them, and dim3.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define TEXSIM_VECTORS(name, T)                                                 \
  struct name##1 { T x; };                                                      \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                            \
  struct name##3 { T x, y, z; };                                                \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
  inline name##1 make_##name##1(T x) { return {x}; }                            \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }                    \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }            \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
// NOLINTEND(bugprone-macro-parentheses)

TEXSIM_VECTORS(char, signed char)
TEXSIM_VECTORS(uchar, unsigned char)
TEXSIM_VECTORS(short, short)
TEXSIM_VECTORS(ushort, unsigned short)
TEXSIM_VECTORS(int, int)
TEXSIM_VECTORS(uint, unsigned)
TEXSIM_VECTORS(long, long)
TEXSIM_VECTORS(ulong, unsigned long)
TEXSIM_VECTORS(longlong, long long)
TEXSIM_VECTORS(ulonglong, unsigned long long)
TEXSIM_VECTORS(float, float)
TEXSIM_VECTORS(double, double)
#undef TEXSIM_VECTORS

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define TEXSIM_ALIGNED(name, T, bytes)                        \
  struct alignas(bytes) name##4_##bytes##a { T x, y, z, w; }; \
  inline name##4_##bytes##a make_##name##4_##bytes##a(T x, T y, T z, T w) { return {x, y, z, w}; }
#define TEXSIM_WIDE_VECTORS(name, T) TEXSIM_ALIGNED(name, T, 16) TEXSIM_ALIGNED(name, T, 32)
// NOLINTEND(bugprone-macro-parentheses)
TEXSIM_WIDE_VECTORS(long, long)
TEXSIM_WIDE_VECTORS(ulong, unsigned long)
TEXSIM_WIDE_VECTORS(longlong, long long)
TEXSIM_WIDE_VECTORS(ulonglong, unsigned long long)
TEXSIM_WIDE_VECTORS(double, double)
#undef TEXSIM_WIDE_VECTORS
#undef TEXSIM_ALIGNED

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
