#!/bin/sh
# front_end.sh TEXSIMCC [nvcc] [clang]: texsimcc's exit status, with each CUDA compiler that is here.
set -eu
texsimcc=$(realpath "$1")
shift
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
cd "$root"

# gives STATUS TEXT SOURCE [OPTION]...: the messages mention TEXT.
gives() {
  expected=$1 text=$2
  printf '%b\n' "$3" >a.cu
  shift 3
  status=0
  "$texsimcc" --cuda-compiler="$compiler" "$@" a.cu >log 2>&1 || status=$?
  if [ "$status" != "$expected" ] || { [ -n "$text" ] && ! grep -qF -- "$text" log; }; then
    echo "$compiler: expected $expected and '$text', got $status" && cat a.cu log && exit 1
  fi
}
not_cuda() { gives 1 "$1" "$2" --front-end=only; }

for compiler in "$@"; do
  echo "What is not CUDA, by $compiler"
  gives 1 a.cu '#include <array>\n__global__ void k(std::array<int, 2> a, int* p) { *p = a[0]; }' -c
  not_cuda a.cu 'struct S { int operator()() { return 1; } }; __global__ void k(int* p) { *p = S()(); }'
  not_cuda a.cu '#include <algorithm>\n__global__ void k(int* p) { *p = std::min(p[1], p[2]); }'
  not_cuda width 'int width; __global__ void k(int* p) { *p = width; }'
  not_cuda a.cu '__global__ void k() { rand(); }'
  not_cuda a.cu '__device__ int f() { return 1; } int main() { return f(); }'
  not_cuda a.cu 'int main() { return tex1D<int>(0, 0); }'
  not_cuda a.cu '__global__ void k() {} int main() { k(); }'
  not_cuda '' '__constant__ int c[4]; __global__ void k(int i) { c[i] = 1; }'
  not_cuda constant '__constant__ int a[9000], b[9000]; __global__ void k(int* p) { *p = a[*p] + b[*p]; }'
  not_cuda shared '__global__ void k(int* p) { __shared__ int a[7000], b[7000]; a[*p] = b[p[1]]; b[*p] = 1; *p = a[p[2]]; }'

  echo "What is, by $compiler"
  gives 0 '' '#include <cassert>\n#include <cstdio>\n#include <limits>\n#include <utility>
    #include <cooperative_groups.h>\n#include <cuComplex.h>\n#include <cuda.h>\n#include <cuda_fp16.h>
    __constant__ float* table; __constant__ alignas(8) int a[16000]; void op(); const int size = 4;
    constexpr float big = std::numeric_limits<float>::max();
    template <class F> __global__ void k(F op, half* h) {
      __shared__ alignas(16) float s[12000]; __shared__ union { int i; float f; } u; u.f = 1;
      s[0] = table[0] = min(op(), big) + std::abs(s[1]) + std::sqrt(2.0f) + abs(a[size]) + floorf(*h);
      cooperative_groups::tiled_partition<4>(cooperative_groups::this_thread_block()).sync();
      s[1] = __fadd_rd(s[1], cuCabsf({1, 2})) + tex2DGrad<float>(1, 0, 0, {}, {});
      printf("%g", std::move(s[0])); assert(h); atomicAdd(s, 1); memset(s, 0, 4);
    }
    int main() { k<<<1, 1>>>([] __device__ { return 1.0f; }, nullptr); }' --extended-lambda
  gives 0 '' '#include <algorithm>\n__device__ int f(int a) { return std::min(a, 1); }' -c --expt-relaxed-constexpr
  gives 3 'does not cover cudaMemPool_t' 'cudaMemPool_t pool;' -c
done

for compiler in "$@" none; do
  echo "A gap or a mistake, with $compiler at hand"
  skip=--front-end=skip
  gives 3 'does not cover erfinvf' '__device__ float f(float x) { return erfinvf(x); }' -c $skip
  gives 3 'does not cover cufft.h' '#include <cufft.h>' -c $skip
  gives 3 'does not cover CUlibrary' '#include <cuda.h>\nCUlibrary library;' -c $skip
  gives 3 'inline PTX' '__device__ void f() { asm("exit;"); }' -c $skip
  gives 1 cudaMaloc 'int main() { return cudaMaloc(nullptr, 0); }' $skip
  gives 1 cuda_chek.h '#include "cuda_chek.h"' $skip
  gives 1 a.cu:1 'int main() { return cudaFree(1, 2); }' $skip
  gives 1 missing 'int missing(); int main() { return missing(); }' $skip
  if [ "$compiler" != nvcc ]; then continue; fi
  gives 3 'which nvcc accepts' '__device__ void f(bool* resident) { tex2D<float>(1, 0, 0, resident); }' -c $skip
  gives 3 'calls host code' 'int h(); __host__ __device__ int f() { return h(); } __global__ void k() { f(); }' -c
  gives 0 '' '#include <cuda/std/array>\n#include <cuda/std/limits>\n#include <cuda/std/utility>
    __managed__ int n;
    __global__ void k() { cuda::std::array<int, 2> a{3, 4}; n = cuda::std::get<1>(a); }
    int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); return n != 4; }'
  ./a.out
  gives 3 cuda/atomic '#include <cuda/atomic>' -c $skip
done

echo "With no front end, and on a broken machine"
compiler=none
gives 3 'neither nvcc nor clang++' 'int main() {}'
rm -f a.o
gives 0 '' '__global__ void k() {}' --syntax-only -c
[ ! -e a.o ]
gives 1 a.cu:1 'static_assert(sizeof(float3) == 16);' --syntax-only
gives 4 '' 'int main() {}' --front-end=skip -o no/such/folder
TMPDIR=/no/such/folder gives 4 '' 'int main() {}' --front-end=skip
