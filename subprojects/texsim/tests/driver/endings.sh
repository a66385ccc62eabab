#!/bin/sh
# endings.sh TEXSIMCC: what a whole program says on stderr, and its exit status.
set -eu
program=$(realpath "$1")
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
cd "$root"
texsimcc() { "$program" --front-end=skip "$@"; }

cat >a.cu <<'END'
#include <cuda.h>
#include <cuda_gl_interop.h>
#include <cstdio>
__device__ int deep(int n) { volatile int kept = n; return n < 0 ? 0 : deep(n + 1) * kept + 1; }
__global__ void recurse(int* p) { *p = deep(1); }
__global__ void chatter(int lines) { for (int i = 0; i < lines; ++i) printf("%99d\n", i); }
__global__ void read(cudaTextureObject_t t, float x) { tex2D<float4>(t, x, 0); }
cudaTextureObject_t texture() {
  static float4 texels[64];
  cudaResourceDesc r{}; cudaTextureDesc zeroed{}; cudaTextureObject_t t;
  const auto format = cudaCreateChannelDesc<float4>();
  cudaMallocArray(&r.res.array.array, &format, 8, 8);
  cudaMemcpy2DToArray(r.res.array.array, 0, 0, texels, 128, 128, 8, cudaMemcpyHostToDevice);
  cudaCreateTextureObject(&t, &r, &zeroed, nullptr);
  return t;
}
int main(int, char** argv) {
  int* p = nullptr;
  switch (*argv[1]) {
    case 'l': cudaMalloc(&p, 4); return atoi(argv[2]);
    case 'n': return *(volatile int*)p;
    case 'r': cudaMalloc(&p, 4); recurse<<<1, 1>>>(p); break;
    case 'p': cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 5000); chatter<<<1, 32>>>(atoi(argv[2])); break;
    case 'x': read<<<1, 1>>>(texture(), atof(argv[2])); cudaDeviceReset(); break;
    case 'o': for (auto first = texture(); first; ) { cudaResourceDesc r; cudaTextureDesc t{}; cudaGetTextureObjectResourceDesc(&r, first); if (cudaCreateTextureObject(&first, &r, &t, nullptr)) return 1; } break;
    case 'd': return cuCtxSynchronize();
    case 'g': return cudaGraphicsGLRegisterBuffer(nullptr, 1, 0) != cudaErrorNotSupported;
  }
  return cudaDeviceSynchronize() != cudaSuccess;
}
END
texsimcc a.cu -o a

# ends STATUS RULE PATTERN ARGUMENT...: one finding of that rule matches, or stderr is empty.
ends() {
  expected=$1 pattern=${2:+"$3.* \\[$2\\]$"}
  shift 3
  status=0
  ./a "$@" >out 2>log || status=$?
  if [ -n "$pattern" ]; then [ "$(grep -cE "$pattern" log)" = 1 ]; else [ ! -s log ]; fi &&
    [ $status = "$expected" ] && return
  echo "./a $*: expected $expected and '$pattern', got $status" && cat log && exit 1
}

ends 0 "leak" '^a.cu:20: ' leak 0
ends 3 '' '' leak 3
TEXSIM_STRICT=1 ends 66 "leak" '' leak 0
TEXSIM_STRICT=1 TEXSIM_MUTE=fetch-type,leak ends 0 '' '' leak 0
TEXSIM_MUTE=leek ./a leak 0 2>&1 | grep 'leek, which is not a rule'
ends 139 "host-crash" '^a.cu:21: .*null pointer' null
ends 1 "kernel-fault" '^a.cu:22: .*overflows its stack' recursion
ends 0 '' '' printf 1
ends 0 "printf-overflow" '5000 bytes' printf 100000
[ "$(wc -c <out)" = 5000 ]
ends 0 '' '' x -3
ends 0 "outside-texture" '^a.cu:7: .*x = 30 .* 8 texels wide.* 4 channels' x 30
ends 1 "too-many-objects" '^a.cu:25: ' objects
ends 3 "no-cuinit" '^a.cu:26: ' driver
./a gl 2>&1 | grep '^a.cu:27: error: texsim does not cover cudaGraphicsGLRegisterBuffer'
