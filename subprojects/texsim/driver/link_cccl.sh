#!/bin/sh
# link_cccl.sh NVCC FOLDER: fills FOLDER with links to the toolkit's own cuda::std, and to none of
# the headers that texsim replaces.
set -eu
toolkit=$("$1" --dryrun -c none.cu 2>&1 | sed -n 's/^#\$ INCLUDES="-I\([^"]*\)".*/\1/p')
mkdir -p "$2"
for part in cuda nv; do
  for place in "$toolkit" "$toolkit/cccl"; do
    if [ -d "$place/$part" ]; then ln -sfn "$place/$part" "$2/$part"; fi
  done
done
