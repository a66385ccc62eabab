// The maths that CUDA adds to <math.h>. The host's library does the work, so a transcendental
// function can differ from the GPU's in its last bits, and a fast one such as __sinf in several.
#pragma once

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "rounding.h"

#define TEXSIM_MIN_MAX(Result, A, B)                                                              \
  inline Result min(A a, B b) { return static_cast<Result>(a) < static_cast<Result>(b) ? a : b; } \
  inline Result max(A a, B b) { return static_cast<Result>(a) > static_cast<Result>(b) ? a : b; }
#define TEXSIM_MIN_MAX_OF(Signed, Unsigned)    \
  TEXSIM_MIN_MAX(Signed, Signed, Signed)       \
  TEXSIM_MIN_MAX(Unsigned, Unsigned, Unsigned) \
  TEXSIM_MIN_MAX(Unsigned, Signed, Unsigned)   \
  TEXSIM_MIN_MAX(Unsigned, Unsigned, Signed)
TEXSIM_MIN_MAX_OF(int, unsigned)
TEXSIM_MIN_MAX_OF(long, unsigned long)
TEXSIM_MIN_MAX_OF(long long, unsigned long long)
#undef TEXSIM_MIN_MAX_OF
#undef TEXSIM_MIN_MAX

inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }
inline double min(float a, double b) { return fmin(static_cast<double>(a), b); }
inline double max(float a, double b) { return fmax(static_cast<double>(a), b); }
inline double min(double a, float b) { return min(b, a); }
inline double max(double a, float b) { return max(b, a); }

// The C library has these from glibc 2.41 and 2.42 on.
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 41
inline double sinpi(double x) { return x == rint(x) ? 0 * x : sin(M_PI * remainder(x, 2.0)); }
inline double cospi(double x) { return sinpi(0.5 - fabs(remainder(x, 2.0))); }
inline float sinpif(float x) { return sinpi(x); }
inline float cospif(float x) { return cospi(x); }
#endif
#if !defined(__GLIBC__) || __GLIBC_MINOR__ < 42
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrtf(float x) { return rsqrt(x); }
#endif
inline float rsqrt(float x) { return rsqrtf(x); }
inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
inline void sincospi(double x, double* sine, double* cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}
inline void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
inline float rcbrtf(float x) { return 1 / cbrtf(x); }
inline float rhypotf(float x, float y) { return 1 / hypotf(x, y); }
inline float norm3df(float x, float y, float z) {
  return sqrt(1.0 * x * x + 1.0 * y * y + 1.0 * z * z);
}
inline float rnorm3df(float x, float y, float z) { return 1 / norm3df(x, y, z); }
inline float norm4df(float x, float y, float z, float w) {
  return hypotf(hypotf(x, y), hypotf(z, w));
}
inline float rnorm4df(float x, float y, float z, float w) { return 1 / norm4df(x, y, z, w); }
inline double rcbrt(double x) { return 1 / cbrt(x); }
inline double rhypot(double x, double y) { return 1 / hypot(x, y); }
inline double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
inline double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
inline double normcdf(double x) { return 0.5 * erfc(-x * M_SQRT1_2); }
inline float normcdff(float x) { return 0.5 * erfc(-x * M_SQRT1_2); }
inline float fdividef(float a, float b) { return a / b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

// glibc declares functions of these names, and does not export them.
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf

inline float __frsqrt_rn(float x) { return rsqrtf(x); }
