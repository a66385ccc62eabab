#!/bin/sh
# options.sh TEXSIMCC: each option of nvcc's does what it does there, or says what differs.
set -eu
program=$(realpath "$1")
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
cd "$root"
texsimcc() { "$program" --front-end=skip "$@"; }

echo '#define ONE 1' >one.h
cat >a.cu <<'END'
#include <cuda.h>
#include <cuda_fp16.h>
#include <stdio.h>
#include "one.h"
__global__ void k(float a, float c) {
  const int saturated = a * 1e20f;
#ifdef __CUDA_ARCH__
  printf("%a %d %d %ld\n", a * a + c, __CUDA_ARCH__, saturated, __cplusplus);
#endif
}
int main() { k<<<ONE, 1>>>(1 + 1 / 4096.0f, -(1 + 1 / 2048.0f)); return cudaDeviceSynchronize(); }
END

# prints PATTERN OPTION...
prints() {
  pattern=$1
  shift
  texsimcc "$@" a.cu -o a 2>log || { cat log && exit 1; }
  ./a | grep -E "$pattern" || { echo "$*: expected $pattern" && ./a && exit 1; }
}

# The first number of each is an H100's.
prints '^0x0p' -O2 -fmad=false
prints '^0x0p' --use_fast_math --fmad false
grep 'note: .*denormal' log
prints '^0x0p' -g -G
prints '^0x1p-24 900 2147483647 ' -O2 -w -ftz=true
[ ! -s log ]
prints ' 750 2147483647 201402$' -arch=sm_75 -std=c++14 -Xcompiler -Wall,-Werror
prints ' 860 ' -gencode arch=compute_75,code=sm_75 --generate-code=arch=compute_86,code=sm_86 \
  -gencode=arch=compute_120,code=sm_120 -ccbin g++ -lcuda
grep 'note: .*-ccbin' log

texsimcc -MM a.cu | tr -d '\\\n' | grep '^a.o: a.cu .*one.h'
texsimcc -M a.cu -MT other.o -o a.d
grep -q '^other.o:' a.d
texsimcc --version | grep 'release 13.0,'
for option in -fmad=maybe '-default-stream per-thread' -fatbin; do
  # shellcheck disable=SC2086 # an option and its value
  if texsimcc $option a.cu; then echo "$option was accepted" && exit 1; fi
done
