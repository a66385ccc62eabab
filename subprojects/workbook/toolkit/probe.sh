#!/bin/sh
# Compiles a kernel with the given nvcc, and so with its host compiler's headers and our options.
# If that fails, says why in one line.
set -eu
nvcc=$1
fail() { echo "$1" && exit 1; }

version=$("$nvcc" --version 2>/dev/null | sed -n 's/.*release \([0-9.]*\).*/\1/p')
[ -n "$version" ] || fail "$nvcc does not run."
[ "${version%%.*}" -ge 12 ] || fail "nvcc is $version, and the workbook needs 12 or 13."

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
echo '__global__ void kernel() {}' >probe.cu
LC_ALL=C "$nvcc" -ptx -std=c++17 -Wno-deprecated-gpu-targets -Xcompiler -ftrivial-auto-var-init=pattern \
  probe.cu >log 2>&1 && exit
fail "nvcc $version cannot compile here: $({ grep -E 'error|fatal' log || cat log; } | sed 's/.*#error[ -]*//; s/ The nvcc flag.*//; q')"
