#!/bin/sh
# lacking.sh NVCC: lists what the toolkit declares and texsim neither provides nor refuses by name,
# and what texsim refuses though it provides it. Both lists have to be empty.
set -eu
driver=$(dirname "$0")/../../driver
now=$(mktemp)
trap 'rm -f "$now"' EXIT
sh "$driver/list_lacking.sh" "$1" | tr ' ' '\n' | grep -v '[./]' >"$now"
tr ' ' '\n' <"$driver/lacking.txt" | grep -v '[./]' | diff - "$now"
