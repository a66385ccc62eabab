#!/bin/sh
# Writes two files about the functions that a check library takes from the learner's program.
#   exports.sh LIBRARY VERSION_SCRIPT STUBS
# The version script exports those and main(). Anything else that the program exported would replace
# the function of that name in the checks, doctest or the C library. The stubs are C++ that stands
# for the program in the auditor, which calls none of it.
set -eu
missing=$(LC_ALL=C ldd -r "$1" 2>&1)
symbols=$(printf '%s\n' "$missing" | sed -n 's/^undefined symbol: \([^,[:space:]]*\).*/\1/p' | sort -u)
# shellcheck disable=SC2086 # one word for each symbol
{
  printf '{ global: %s local: *; };\n' "$(printf '%s; ' main $symbols)" >"$2"
  printf 'extern "C" void %s() { __builtin_trap(); }\n' unused $symbols >"$3"
}
