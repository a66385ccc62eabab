// Arithmetic and conversions that name their rounding, and the rarer device functions.
#include <cuComplex.h>

#include "../fixtures.cuh"
#include "parts.h"

#define EACH_MODE(name, ...)                                                                  \
  printf(#name ": %a %a %a %a\n", 1.0 * name##_rn(__VA_ARGS__), 1.0 * name##_rz(__VA_ARGS__), \
         1.0 * name##_rd(__VA_ARGS__), 1.0 * name##_ru(__VA_ARGS__))

static __global__ void round_each_way(float a, float b, long long n) {
  EACH_MODE(__fadd, a, b);
  EACH_MODE(__fsub, a, b);
  EACH_MODE(__fmul, a, b);
  EACH_MODE(__fdiv, a, b);
  EACH_MODE(__fmaf, a, b, a);
  EACH_MODE(__frcp, a);
  EACH_MODE(__fsqrt, b);
  const double c = a / 3.0, d = b / 7.0;
  EACH_MODE(__dadd, c, d);
  EACH_MODE(__dsub, c, d);
  EACH_MODE(__dmul, c, d);
  EACH_MODE(__ddiv, c, d);
  EACH_MODE(__fma, c, d, c);
  EACH_MODE(__drcp, c);
  EACH_MODE(__dsqrt, d);
  EACH_MODE(__double2float, c);
  EACH_MODE(__int2float, static_cast<int>(n));
  EACH_MODE(__uint2float, static_cast<unsigned>(n));
  EACH_MODE(__ll2float, n);
  EACH_MODE(__ull2float, n);
  EACH_MODE(__ll2double, n);
  EACH_MODE(__ull2double, n);
  EACH_MODE(__float2ull, a);
  EACH_MODE(__double2ull, c);
}

static __global__ void others(unsigned a, unsigned b, cuFloatComplex z, cuDoubleComplex w) {
  printf("%x %x %x %x %x %d %d\n", __funnelshift_l(a, b, 40), __funnelshift_r(a, b, 40),
         __uhadd(a, b), __urhadd(a, b), __rhadd(a, b), __clzll(a), __ffsll(1LL * b << 30));
  printf("%llx %llx %llx\n", __brevll(a), __umul64hi(1ULL * a << 30, 1ULL * b << 30),
         __mul64hi(-1LL * a << 30, 1LL * b << 30));
  printf("%x %x %x %x %x %x\n", __vabsdiffu4(a, b), __vaddus4(a, b), __vsubus4(a, b),
         __vavgu4(a, b), __vsadu4(a, b), __dp4a(a, b, 1U));
  const cuFloatComplex p = cuCdivf(cuCmulf(z, cuCaddf(z, z)), cuConjf(z));
  const cuDoubleComplex q = cuCfma(w, cuCsub(w, cuComplexFloatToDouble(z)), w);
  printf("%g %g %g %g %g\n", cuCrealf(p), cuCimagf(p), cuCabsf(z), cuCreal(q), cuCimag(q));
}

void rounding() {
  round_each_way<<<1, 1>>>(3.1F, 1e-3F, 0x123456789abcdef1);
  round_each_way<<<1, 1>>>(-7.7F, 3e38F, -0x123456789abcdef1);
  round_each_way<<<1, 1>>>(-1e-30F, 1e-30F, 1);
  others<<<1, 1>>>(0x80ff1234, 0x7f02fe30, make_cuFloatComplex(3, 4), make_cuDoubleComplex(1, -2));
  cudaDeviceSynchronize();
}
