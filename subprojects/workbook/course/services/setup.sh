#!/bin/sh
# Gradescope runs this once, to build the autograder's image. It belongs at the top of a handout.
set -eu
cd "$(dirname "$0")"
if ! command -v curl >/dev/null || ! command -v bzip2 >/dev/null; then
  apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates curl
fi
# Grading the starters builds all that a submission will need. Ninja would start a compiler for each
# of the host's cores, so it is shown only one.
core=$(sed -n 's/^Cpus_allowed_list:[^0-9]*\([0-9]*\).*/\1/p' /proc/self/status)
taskset -c "$core" sh subprojects/workbook/course/services/in-conda.sh grade chapters \
  --out build/starters --backend cpu --no-sandbox
