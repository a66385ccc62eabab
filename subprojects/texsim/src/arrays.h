// CUDA arrays. A GPU tiles their texels; nothing can see that, so here they are plain rows.
#pragma once

#include <cuda_runtime_api.h>
#include <texsim/sampler/types.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "memory.h"

struct cudaArray {
  cudaChannelFormatDesc channels;
  cudaExtent extent;  // As it was given, with 0 for a dimension that the array lacks.
  unsigned flags;
  texsim::sampler::Shape shape;
  texsim::sampler::Format format;
  texsim::sampler::Level level;
  std::shared_ptr<texsim::Memory> memory;  // The levels of a mipmap share one.
  bool is_level;
};

struct cudaMipmappedArray {
  std::vector<std::shared_ptr<cudaArray>> levels;
};

namespace texsim {

// Fails with cudaErrorInvalidChannelDescriptor unless the texture unit has such a format.
sampler::Format format_of(const cudaChannelFormatDesc& channels);

inline size_t texel_bytes(const sampler::Format& format) {
  return static_cast<size_t>(format.bits) / 8 * format.channels;
}
inline size_t max_linear_texels(const sampler::Format& format) {
  return std::min(uint64_t{1} << 30, (uint64_t{4} << 30) / texel_bytes(format));
}

inline std::byte* texel_at(const sampler::Level& level, size_t x_bytes, size_t y, size_t z) {
  return as_bytes(level.texels) + z * level.slice_pitch_bytes + y * level.row_pitch_bytes + x_bytes;
}

cudaArray& array_of(cudaArray_const_t handle);

}  // namespace texsim
