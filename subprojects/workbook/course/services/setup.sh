#!/bin/sh
# Gradescope runs this once, to build the autograder's image. It belongs at the top of a handout.
set -eu
cd "$(dirname "$0")"
if ! command -v curl >/dev/null || ! command -v bzip2 >/dev/null; then
  apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates curl
fi
# Grading the starters builds all that a submission will need.
sh subprojects/workbook/course/services/in-conda.sh grade chapters --out build/starters --backend cpu --no-sandbox
