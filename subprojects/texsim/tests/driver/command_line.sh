#!/bin/sh
# command_line.sh TEXSIMCC: builds small programs as a user would, in an awkward directory.
set -eu
program=$(realpath "$1")
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
export TMPDIR="$root/tmp dir"
mkdir "$TMPDIR" "$root/my café"
cd "$root"

# front_end.sh tests the front end.
texsimcc() { "$program" --front-end=skip "$@"; }

# fails_with TEXT COMMAND...
fails_with() {
  text=$1
  shift
  if "$@" >log 2>&1 || ! grep -qF -- "$text" log; then
    echo "expected a failure that mentions: $text" && cat log && exit 1
  fi
}

echo "A byte-order mark, CRLF, and a finding at the path as it was given"
printf '\357\273\277// caf\303\251\r\n__global__ void k() {\r\n  tex1D<float>(0, 0);\r\n}\r\n' >"my café/a b.cu"
printf 'int main() { k<<<1, \\\r\n 1>>>(); return cudaDeviceSynchronize(); }\r\n' >>"my café/a b.cu"
texsimcc -std=c++17 -arch=sm_90 -lineinfo "my café/a b.cu" -o "a program"
"./a program" 2>&1 | grep '^my café/a b.cu:3: error: .* \[null-handle\]$'
[ "$(ls "my café")" = "a b.cu" ]

echo "Each file has its own device variables, unless -rdc=true links them"
echo 'EXTERN __constant__ int value; void set(int);' >value.h
cat >set.cu <<'END'
#define EXTERN
#include "value.h"
void set(int n) { cudaMemcpyToSymbol(value, &n, sizeof n); }
END
cat >get.cu <<'END'
#include <cstdio>
#include "value.h"
__global__ void get() { printf("%d\n", value); }
int main() { set(5); get<<<1, 1>>>(); cudaDeviceSynchronize(); }
END
texsimcc -DEXTERN= set.cu get.cu -o private
[ "$(./private)" = 0 ]
texsimcc -dc set.cu
texsimcc -rdc=true -O2 -g -D EXTERN=extern set.o get.cu -o linked
[ "$(./linked)" = 5 ]
fails_with 'multiple definition' texsimcc -rdc=true -DEXTERN= set.o get.cu

echo "A device function in another file needs -rdc=true"
echo '__device__ int one() { return 1; }' >one.cu
echo '__device__ int one(); __global__ void k(int* p) { *p = one(); } int main() { k<<<1, 1>>>(nullptr); }' >two.cu
fails_with 'one()' texsimcc one.cu two.cu
texsimcc -rdc=true one.cu two.cu

echo "Host C++, --wrap, a leak at exit, and the header dependencies"
cat >wrapper.cpp <<'END'
#include <cuda_runtime_api.h>
#include <stdio.h>
extern "C" cudaError_t __wrap_cudaLaunchKernel(const void*, dim3 grid, dim3, void**, size_t, cudaStream_t) {
  printf("%u blocks\n", grid.x);
  void* memory;
  return cudaMalloc(&memory, 4);
}
END
texsimcc -DEXTERN= -c get.cu -MD -MF get.d -o get.o
grep -q '^get.o:' get.d
grep -q value.h get.d
texsimcc get.o set.o wrapper.cpp -Xlinker --wrap=cudaLaunchKernel -o wrapped
[ "$(./wrapped 2>log)" = "1 blocks" ]
grep '^wrapper.cpp:6: warning: .* \[leak\]$' log

echo "What does not build with nvcc does not build here"
refuses() {
  printf '%b\n' "$2" >"my café/bad.cu"
  fails_with "$1" texsimcc -c "my café/bad.cu"
}
refuses 'my café/bad.cu:2:' '\ntexture<float, 2> reference;'
refuses 'bad.cu:3:' '#include <string>\n#include <stdexcept>\nstd::vector<int> v;'
refuses printf '__global__ void k() { printf("x"); }'
refuses uint32_t 'uint32_t n;'
refuses 'a fetch returns' '__global__ void k() { tex1D<float3>(1, 0); }'
refuses 'bad.cu:4: error: texsim does not cover a declaration that __CUDA_ARCH__' \
  '#ifdef __CUDA_ARCH__\nusing Real = float;\n#else\nusing Real = double;\n#endif'
both_sides='__host__ __device__ int f() {\n#ifdef __CUDA_ARCH__\nreturn DEVICE;\n#else\nreturn HOST;\n#endif\n} int n = AFTER;'
for place in 3 5 7; do refuses "bad.cu:$place:" "$both_sides"; done
fails_with 'does not cover the option -ptx' texsimcc -ptx one.cu
fails_with missing.cu texsimcc missing.cu

echo "Headers and macros that programs expect of nvcc"
cat >expects.cu <<'END'
#include <cuda_profiler_api.h>
#include <texture_indirect_functions.h>
int main() { return cudaProfilerStart() != cudaSuccess || !__NVCC__ || __CUDACC_VER_MAJOR__ < 12; }
END
texsimcc expects.cu -o expects
./expects

echo "An option for the host compiler still holds below a kernel"
cat >pattern.cu <<'END'
__global__ void k() {}
int main() { volatile unsigned char unset[4]; return unset[1] < 0xaa; }
END
texsimcc -w -Xcompiler -ftrivial-auto-var-init=pattern pattern.cu -o pattern
./pattern

echo "Memory checks name the line at any optimisation, once, and can be left out"
cat >"my café/over.cu" <<'END'
__global__ void k(float4* p) {
  p[threadIdx.x] = make_float4(1, 2, 3, 4);
}
int main() { float4* p; cudaMalloc(&p, 48); k<<<1, 4>>>(p); k<<<1, 4>>>(p); return cudaFree(p); }
END
for option in -O0 -O2 -g; do
  texsimcc "$option" "my café/over.cu" -o over
  [ "$(./over 2>&1 | grep -c '^my café/over.cu:2: error: .* \[out-of-bounds\]$')" = 1 ]
done
texsimcc --no-memory-checks "my café/over.cu" -o over
[ -z "$(./over 2>&1)" ]

echo "The warnings that nvcc gives"
echo 'int f() { int n; return n; } int g() {}' >sloppy.cu
texsimcc -c sloppy.cu 2>log
grep -q Wuninitialized log
grep -q Wreturn-type log

[ -z "$(ls "$TMPDIR")" ]
