#!/bin/sh
# ./workbook with the tools of environment.yml, which the first call installs under .cache/.
# It is for hosted machines whose own compiler and Meson are too old, as Ubuntu 22.04's are.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")/../../../.." && pwd -P)
cache=$root/.cache
PATH=$PATH:$cache/bin

if ! command -v micromamba >/dev/null; then
  mkdir -p "$cache"
  curl -fsSL https://micro.mamba.pm/api/micromamba/linux-64/latest |
    tar -xj -C "$cache" bin/micromamba
fi
if [ ! -f "$cache/conda.done" ]; then
  echo 'Installing the tools of environment.yml. This takes a few minutes, once.' >&2
  micromamba create --quiet --yes --prefix "$cache/conda" --file "$root/environment.yml" >&2
  touch "$cache/conda.done"
fi
exec micromamba run --prefix "$cache/conda" sh "$root/workbook" "$@"
