#!/bin/sh
# wrap_cccl.sh NVCC FOLDER: makes the toolkit's own cuda::std and Thrust usable under texsim.
# FOLDER/toolkit links to them, and to none of the headers that texsim replaces. FOLDER/wrappers has a
# header for each of their public ones, which reads that one as a host compiler would.
set -eu
toolkit=$("$1" --dryrun -c none.cu 2>&1 | sed -n 's/^#\$ INCLUDES="-I\([^"]*\)".*/\1/p')
folder=$2
[ -z "${MESON_INSTALL_DESTDIR_PREFIX:-}" ] || folder=$MESON_INSTALL_DESTDIR_PREFIX/$2
mkdir -p "$folder/toolkit" "$folder/wrappers"
cd "$folder/wrappers"
mkdir -p cuda/std thrust/iterator thrust/random thrust/mr thrust/system/cuda
cd ../toolkit
for part in cuda nv thrust; do
  for place in "$toolkit" "$toolkit/cccl"; do
    if [ -d "$place/$part" ]; then ln -sfn "$place/$part" "$part"; fi
  done
done

for header in cuda/[a-z]* cuda/std/[a-z]* thrust/*.h thrust/iterator/*.h thrust/random/*.h thrust/mr/*.h; do
  [ -f "$header" ] || continue
  first='' own="#include_next <$header>"
  case $header in
  thrust/version.h) ;;
  thrust/mr/device_memory_resource.h) first='#include <texsim/thrust.h>' own='#include <texsim/thrust_memory.h>' ;;
  thrust/device_malloc.h | thrust/device_free.h) own="#include <texsim/thrust_malloc.h>" ;;
  thrust/*) first='#include <texsim/thrust.h>' ;;
  # Their host versions would wait for threads that cannot run, or hide accesses from the checks.
  */atomic | */barrier | */latch | */semaphore | */pipeline | */ptx) own="#error texsim lacks <$header>" ;;
  esac
  printf '%s\n' '#pragma push_macro("__CUDACC__")' '#pragma push_macro("__NVCC__")' \
    '#undef __CUDACC__' '#undef __NVCC__' '#define CCCL_DISABLE_FP16_SUPPORT' "$first" "$own" \
    '#pragma pop_macro("__CUDACC__")' '#pragma pop_macro("__NVCC__")' >"../wrappers/$header"
done
echo '#include <thrust/execution_policy.h>' >../wrappers/thrust/system/cuda/execution_policy.h
