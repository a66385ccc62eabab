// What the sampler is told, and what it answers.
#pragma once

#include <stddef.h>

namespace texsim::sampler {

// These three have the values of their CUDA counterparts.
enum class Kind { signed_int, unsigned_int, floating };
enum class Address { wrap, clamp, mirror, border };
enum class Filter { point, linear };

// Pitched memory is `d2`.
enum class Shape { linear, d1, d2, d3, layered1d, layered2d, cubemap, layered_cubemap };

struct Format {
  Kind kind = Kind::floating;
  int bits = 32;     // Of one channel: 8, 16 or 32.
  int channels = 1;  // 1, 2 or 4.
};

// Every size is at least 1. Layers and cube faces (six a layer) are slices, counted by `depth`.
struct Level {
  const void* texels = nullptr;
  int width = 1, height = 1, depth = 1;
  size_t row_pitch_bytes = 0, slice_pitch_bytes = 0;
};

inline constexpr int max_levels = 18;

// A resource and its cudaTextureDesc, with the settings as the program gave them: the sampler
// knows which ones the hardware ignores.
struct Texture {
  Shape shape = Shape::d2;
  Format format;
  bool gather_array = false;  // The array has cudaArrayTextureGather.
  Address address[3] = {Address::wrap, Address::wrap, Address::wrap};
  Filter filter = Filter::point;
  bool read_normalized = false;  // cudaReadModeNormalizedFloat
  bool normalized_coords = false;
  bool srgb = false;
  bool seamless_cubemap = false;
  float border[4] = {};

  bool mipmapped = false;  // The resource is a cudaMipmappedArray, even one with a single level.
  Filter mip_filter = Filter::point;
  float mip_bias = 0, min_mip_clamp = 0, max_mip_clamp = 0;
  bool disable_trilinear_optimization = false;  // Matters only to anisotropic filtering.
  unsigned max_anisotropy = 0;

  int level_count = 1;
  Level levels[max_levels];
};

constexpr bool is_cubemap(Shape shape) {
  return shape == Shape::cubemap || shape == Shape::layered_cubemap;
}

constexpr bool returns_floats(const Texture& t) {
  return t.format.kind == Kind::floating || t.read_normalized;
}

enum class Call { plain, lod, grad, gather };

// One call of a tex* function. `shape` and `call` spell its name: tex1Dfetch is {linear, plain},
// tex2DLayeredLod is {layered2d, lod}. Leave at 0 whatever the function does not take.
struct Request {
  Shape shape = Shape::d2;
  Call call = Call::plain;
  float x = 0, y = 0, z = 0;
  int index = 0;  // The texel for tex1Dfetch, the channel for tex2Dgather, otherwise the layer.
  float lod = 0;
  alignas(16) float dx[3] = {};  // Or zeroing them can straddle two pages, which is very slow.
  float dy[3] = {};
};

// The four registers that a fetch fills: float bits, or integers extended to 32 bits.
struct Result {
  unsigned channel[4];
};

// A fetch for one texture. It takes no gather, and only requests of the texture's own shape.
using Shortcut = Result (*)(const Texture&, const Request&);

// One texel that a fetch uses. For a border tap, x, y or z lies outside the level.
struct Tap {
  int level, x, y, z;
  int weight;  // In 256ths.
  bool border;
  bool active;  // The texel is read. So it is when its weight only rounded to 0: a NaN still shows.
};

inline constexpr int max_taps = 16;  // Eight on each of two levels.

// The weights sum to 256, and a tap that is not active has no effect. A gather has four taps of 64,
// in the order of its result. No taps means that the fetch reads nothing and returns 0.
struct Footprint {
  int count = 0;
  Tap taps[max_taps];
};

}  // namespace texsim::sampler
