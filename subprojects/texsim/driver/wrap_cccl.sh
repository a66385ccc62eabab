#!/bin/sh
# wrap_cccl.sh NVCC FOLDER: makes the toolkit's own cuda::std usable under texsim. FOLDER/toolkit
# links to it, and to none of the headers that texsim replaces. FOLDER/wrappers has a header for each
# of its public ones, which reads that one as a host compiler would.
set -eu
toolkit=$("$1" --dryrun -c none.cu 2>&1 | sed -n 's/^#\$ INCLUDES="-I\([^"]*\)".*/\1/p')
mkdir -p "$2/toolkit" "$2/wrappers/cuda/std"
for part in cuda nv; do
  for place in "$toolkit" "$toolkit/cccl"; do
    if [ -d "$place/$part" ]; then ln -sfn "$place/$part" "$2/toolkit/$part"; fi
  done
done

cd "$2/toolkit"
for header in cuda/[a-z]* cuda/std/[a-z]*; do
  [ -f "$header" ] || continue
  case $header in
  # Their host versions would wait for threads that cannot run, or hide accesses from the checks.
  */atomic | */barrier | */latch | */semaphore | */pipeline | */ptx) echo "#error texsim lacks <$header>" ;;
  *) printf '%s\n' '#pragma push_macro("__CUDACC__")' '#pragma push_macro("__NVCC__")' \
    '#undef __CUDACC__' '#undef __NVCC__' '#define CCCL_DISABLE_FP16_SUPPORT' "#include_next <$header>" \
    '#pragma pop_macro("__CUDACC__")' '#pragma pop_macro("__NVCC__")' ;;
  esac >"../wrappers/$header"
done
