// A volume that is read where it lies, so that there is nothing to upload.
#pragma once

#include "cuda_check.h"
#include "speed/affine.h"

struct Volume {
  int3 size;
  const float* voxels;

  __device__ float at(int x, int y, int z) const {
    const auto within = [](unsigned i, unsigned count) { return i < count; };
    if (!within(x, size.x) || !within(y, size.y) || !within(z, size.z)) return 0;
    return __ldg(voxels + (z * size.y + y) * size.x + x);
  }
};

Volume* create_volume(int3 size) { return new Volume{size, nullptr}; }
void upload(Volume* volume, const float* voxels) { volume->voxels = voxels; }
void destroy_volume(Volume* volume) { delete volume; }
