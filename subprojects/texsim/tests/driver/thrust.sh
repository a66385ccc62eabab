#!/bin/sh
# thrust.sh TEXSIMCC SOURCE: a right program with Thrust ends well and quietly, with or without checks.
source=$(realpath "$2")
set -eu
program=$(realpath "$1")
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
cd "$root"
texsimcc() { "$program" --front-end=skip "$@"; }

for option in -O0 --no-memory-checks; do
  texsimcc --extended-lambda $option "$source" -o program
  TEXSIM_STRICT=1 ./program
done
texsimcc --extended-lambda -DSLIP "$source" -o program
./program 2>&1 | grep 'thrust.cu:.*\[host-access\]'
