// From a texture object to what the sampler needs.
#include <algorithm>
#include <climits>
#include <cmath>
#include <mutex>

#include "arrays.h"
#include "fetch.h"

namespace texsim {
namespace {

using sampler::Shape;

sampler::Texture texture_for(const Object& object) {
  const cudaTextureDesc& s = object.settings;
  sampler::Texture t;
  t.shape = object.shape;
  t.format = object.format;
  t.gather_array = (object.array_flags & cudaArrayTextureGather) != 0;
  // Only the axes that the resource has were validated.
  for (int axis = 0; axis < 3; ++axis)
    t.address[axis] = static_cast<sampler::Address>(
        s.addressMode[axis] <= cudaAddressModeBorder ? s.addressMode[axis] : cudaAddressModeClamp);
  t.filter = static_cast<sampler::Filter>(s.filterMode);
  t.read_normalized = s.readMode != cudaReadModeElementType &&
                      t.format.kind != sampler::Kind::floating && t.format.bits < 32;
  t.normalized_coords = s.normalizedCoords != 0;
  t.srgb = s.sRGB != 0;
  t.seamless_cubemap = s.seamlessCubemap != 0;
  std::copy_n(s.borderColor, 4, t.border);
  t.mipmapped = object.resource.resType == cudaResourceTypeMipmappedArray;
  t.mip_filter = static_cast<sampler::Filter>(s.mipmapFilterMode);
  t.mip_bias = s.mipmapLevelBias;
  t.min_mip_clamp = s.minMipmapLevelClamp;
  t.max_mip_clamp = s.maxMipmapLevelClamp;
  t.disable_trilinear_optimization = s.disableTrilinearOptimization != 0;
  t.max_anisotropy = s.maxAnisotropy;
  t.level_count = static_cast<int>(object.levels.size());
  return t;
}

void set_limits(Binding& b, const Object& object) {
  const sampler::Level& level = object.levels[0];
  const sampler::Texture& t = b.texture;
  const bool is_layered = t.shape == Shape::layered1d || t.shape == Shape::layered2d;
  b.index_limit = t.shape == Shape::linear            ? level.width
                  : is_layered                        ? level.depth
                  : t.shape == Shape::layered_cubemap ? level.depth / 6
                                                      : UINT_MAX;
  const bool is_stuck = t.mipmapped ? t.level_count > 1 && t.max_mip_clamp == 0 : true;
  b.lod_limit = is_stuck ? 0 : INFINITY;
  set_edges(b, object);
}

bool is_fully_written(const Object& object) {
  const Memory& memory = *object.memory;
  if (memory.written.is_all() || memory.freed) return true;
  if (object.oversized) return false;
  for (const sampler::Level& level : object.levels) {
    for (int z = 0; z < level.depth; ++z) {
      for (int y = 0; y < level.height; ++y) {
        if (!memory.written.covers(texel_at(level, 0, y, z) - memory.base,
                                   level.width * texel_bytes(object.format)))
          return false;
      }
    }
  }
  return true;
}

}  // namespace

void bind(Object& object) {
  if (object.bound_in_launch.load(std::memory_order_acquire) == running.launch) return;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (object.bound_in_launch == running.launch) return;
  if (!object.binding) {
    object.binding = std::make_unique<Binding>();
    object.binding->texture = texture_for(object);
    object.binding->shortcut = texsim::shortcut_for(object.binding->texture);
    set_limits(*object.binding, object);
  }
  Binding& b = *object.binding;
  std::copy(object.levels.begin(), object.levels.end(), b.texture.levels);
  if (const Memory* memory = object.memory.get()) {
    if (!b.fully_written || b.resets_seen != memory->written.resets())
      b.fully_written = is_fully_written(object);
    b.is_tracked = !memory->cached.empty() || is_contested(*memory);
    if (!b.is_tracked) object.memory->fetched_unseen_in = running.launch;
    b.resets_seen = memory->written.resets();
    for (int i = 0; !memory->cached.empty() && !object.oversized && i < b.texture.level_count;
         ++i) {
      b.texture.levels[i].texels =
          &memory->cached[texel_at(object.levels[i], 0, 0, 0) - memory->base];
    }
  }
  object.bound_in_launch.store(running.launch, std::memory_order_release);
}

}  // namespace texsim
