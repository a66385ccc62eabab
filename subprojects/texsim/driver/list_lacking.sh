#!/bin/sh
# list_lacking.sh NVCC > lacking.txt: the names and headers that a .cu file can use under this nvcc
# and not under texsim. With them texsimcc tells a gap from a typing error, with no toolkit at hand.
set -eu
nvcc=$1
own=$(dirname "$0")/../include
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C
toolkit=$("$nvcc" --dryrun -c none.cu 2>&1 | sed -n 's/^#\$ INCLUDES="-I\([^"]*\)".*/\1/p')

# The words of the toolkit's own headers, less those of texsim's and of the C and C++ libraries.
printf '#include <%s>\n' cuda.h cuda_fp16.h cuComplex.h math_constants.h >"$work/all.cu"
c++ -std=c++17 -E -dD -P -D__CUDACC__ -isystem "$own" -include texsim/prelude.h -x c++ "$work/all.cu" |
  cat - "$own/texsim/front_end.h" | grep -oE '\w+' | sort -u >"$work/ours"
"$nvcc" -arch=sm_90 -E -Xcompiler -dD "$work/all.cu" |
  awk -v toolkit="$toolkit" '/^# [0-9]/ { theirs = index($3, toolkit) } theirs && !/^# [0-9]/' |
  grep -oE '\b(__)?([a-z][a-z0-9]|CUDA_|CUDART_)\w+' | grep -vE '^(cu[A-Z]|__(nv|.*[aA]tomic|.*_impl$))' |
  sort -u | comm -23 - "$work/ours" >"$work/words"

# Of those, the ones that nvcc knows as a macro or at global scope.
awk '{ print "#ifndef " $1 "\nnamespace known { using ::" $1 "; }\n#endif" }' "$work/words" >>"$work/all.cu"
"$nvcc" -arch=sm_90 -cuda -Xcudafe --error_limit=100000 "$work/all.cu" -o "$work/none" 2>&1 |
  sed -n 's/.*using *::\(\w*\);.*/\1/p' | sort -u >"$work/unknown"
{
  comm -23 "$work/words" "$work/unknown"
  echo thread_group grid_group this_grid coalesced_group coalesced_threads
  for path in "$toolkit"/*.h "$toolkit"/*/ "$toolkit"/cccl/*/; do
    name=$(basename "$path")
    if [ -d "$path" ]; then echo "$name/"; elif [ ! -e "$own/$name" ]; then echo "$name"; fi
  done | grep -vE '^(cupti_|nccl|nvperf|generated_|Open|cccl/)'
} | xargs | fold -s -w 100 | sed 's/ $//'
