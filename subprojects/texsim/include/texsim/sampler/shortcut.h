// A fetch from a single level, with the bits that footprint.h and blend.h give, in a
// fraction of the time. Nothing here is a rule of the hardware: read those two for that.
#pragma once

#include "address.h"
#include "blend.h"
#include "footprint.h"

namespace texsim::sampler::detail {

using Ints = int32_t __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));

struct Half {
  uint16_t bits;
};

[[gnu::noinline]] inline Result fetch_by_the_rules(const Texture& t, const Request& r) {
  return blend(t, r, find_footprint(t, r));
}

// position(), for a coordinate below 2^20. Unnormalized and negative, it may come out one
// too high, which neither clamp nor quick_span minds.
inline int64_t quick_position(const Texture& t, float coordinate, int size) {
  if (!t.normalized_coords) return static_cast<int>(coordinate * 512);
  const int bits = coordinate_bits(t, t.levels[0]);
  const int64_t fixed = coordinate >= 0
                            ? static_cast<int64_t>(coordinate * static_cast<float>(1 << bits))
                            : floor(flush_denormal(coordinate) * power(bits));
  return fixed * size >> (bits - 9);
}

enum class Reach { texels, only_border, needs_the_rules };

inline Reach quick_span(const Texture& t, int axis, float coordinate, int size, Span& out) {
  if (!(magnitude(coordinate) < 0x1p20F)) return Reach::needs_the_rules;
  const int64_t q = from_first_centre(quick_position(t, coordinate, size));
  const int64_t texel = q >> 8;
  // Between the first and the last texel centre no address mode matters.
  if (static_cast<uint64_t>(texel) < static_cast<unsigned>(size - 1)) {
    out = {static_cast<int>(texel), static_cast<int>(texel) + 1, static_cast<int>(q & 255)};
    return Reach::texels;
  }
  const Address mode = address_mode(t, axis);
  if (mode == Address::border)
    return texel < -1 || texel >= size ? Reach::only_border : Reach::needs_the_rules;
  const int edge = q < 0 ? 0 : size - 1;
  out = mode == Address::clamp ? Span{edge, edge, 0} : neighbours(mode, q, size);
  return Reach::texels;
}

[[gnu::noinline, gnu::flatten]] inline Result filter_border(const Texture& t) {
  const Tap outside = make_tap(t, 0, -1, 0, 0, 256);
  Result result{};
  for (int c = 0; c < t.format.channels; ++c) result.channel[c] = filtered(t, &outside, 1, c);
  return result;
}

inline Floats largest_in_every_lane(Floats v) {
  const Floats halves = __builtin_shufflevector(v, v, 2, 3, 0, 1);
  v = v > halves ? v : halves;
  const Floats pairs = __builtin_shufflevector(v, v, 1, 0, 3, 2);
  return v > pairs ? v : pairs;
}

inline int64_t dot(Ints values, const Weights& w) {
  return int64_t{values[0]} * w.of[0] + int64_t{values[1]} * w.of[1] +
         int64_t{values[2]} * w.of[2] + int64_t{values[3]} * w.of[3];
}

// sum_plane. False if the texels are very small, or one is infinite or NaN.
inline bool quick_sum(Ints texels, const Weights& w, int aligned_bits, Sum& sum) {
  constexpr int exponent_field = infinity_bits;
  const Ints unbounded = (texels & exponent_field) == exponent_field;
  const Ints used = texels & ((Ints{w.of[0], w.of[1], w.of[2], w.of[3]} != 0) | unbounded);
  const auto top = bit_cast<Ints>(largest_in_every_lane(bit_cast<Floats>(used & exponent_field)));
  const int exponent = (top[0] >> 23) - 126;
  if (exponent < -80 || exponent > 128) return (used[0] | used[1] | used[2] | used[3]) == 0;
  const auto scale = bit_cast<Floats>(((aligned_bits + 126) << 23) - top + (127 << 23));
  const Ints aligned = __builtin_convertvector(bit_cast<Floats>(used) * scale, Ints);
  sum = {static_cast<double>(dot(aligned, w)) * power(exponent - aligned_bits - 8), exponent};
  return true;
}

// What stored_value gives.
template <class Stored>
inline int32_t widen(Stored value) {
  return value;
}
inline int32_t widen(float value) { return bit_cast<int32_t>(value); }
inline int32_t widen(Half value) { return half_to_float_bits(value.bits); }

template <class Stored>
inline constexpr Format format_of = {Stored(-1) < 0 ? Kind::signed_int : Kind::unsigned_int,
                                     8 * sizeof(Stored)};
template <>
inline constexpr Format format_of<float> = {Kind::floating, 32};
template <>
inline constexpr Format format_of<Half> = {Kind::floating, 16};

template <class Stored, bool volume, bool single_channel = false>
[[gnu::noinline, gnu::flatten]] Result quick_filter(const Texture& t, const Request& r) {
  const int channels = single_channel ? 1 : t.format.channels;
  constexpr Format format = format_of<Stored>;
  constexpr Precision precision = precision_of(format);
  const Level& l = t.levels[0];
  if (static_cast<unsigned>(r.index) >= static_cast<unsigned>(l.depth))
    return fetch_by_the_rules(t, r);
  Span x{}, y{}, z{r.index, 0, 0};
  Reach reach = quick_span(t, 0, r.x, l.width, x);
  if (reach == Reach::texels) reach = quick_span(t, 1, r.y, l.height, y);
  if (reach == Reach::texels && volume) reach = quick_span(t, 2, r.z, l.depth, z);
  if (reach != Reach::texels)
    return reach == Reach::only_border ? filter_border(t) : fetch_by_the_rules(t, r);
  // At a texel's centre, the filter gives back any normal float.
  if (single_channel && (x.fraction | y.fraction) == 0) {
    const uint32_t bits = load<uint32_t>(l, x.first, y.first, z.first, 1, 0);
    if ((bits & infinity_bits) - 1 < infinity_bits - 1) return {{bits}};
  }
  const Weights front_weights = bilinear_weights(256 - z.fraction, x.fraction, y.fraction);
  const Weights back_weights = bilinear_weights(z.fraction, x.fraction, y.fraction);
  uint64_t low = 0, high = 0;
  for (int c = channels - 1; c >= 0; --c) {
    uint32_t value = 0;
    const auto plane = [&](int slice) {
      return Ints{widen(load<Stored>(l, x.first, y.first, slice, channels, c)),
                  widen(load<Stored>(l, x.second, y.first, slice, channels, c)),
                  widen(load<Stored>(l, x.first, y.second, slice, channels, c)),
                  widen(load<Stored>(l, x.second, y.second, slice, channels, c))};
    };
    if constexpr (format.kind == Kind::floating) {
      Sum front, back;
      if (!quick_sum(plane(z.first), front_weights, precision.aligned_bits, front) ||
          (volume && !quick_sum(plane(z.second), back_weights, precision.aligned_bits, back))) {
        return fetch_by_the_rules(t, r);
      }
      const double sum = volume ? accumulate(front, back, precision).value : front.value;
      // With a bit set below all of its own the sum is no tie, so a tie rounds away from zero.
      const auto nudged = bit_cast<double>(bit_cast<uint64_t>(sum) | uint64_t{1} << 8);
      value = bit_cast<uint32_t>(format.bits == 32 ? static_cast<float>(nudged)
                                                   : round_to(sum, precision));
    } else {
      value = normalize_sum(format, dot(plane(z.first), front_weights) +
                                        (volume ? dot(plane(z.second), back_weights) : 0));
    }
    // Shifted in, as an indexed store would send the result through memory.
    high = high << 32 | low >> 32;
    low = low << 32 | value;
  }
  const uint64_t halves[2] = {low, high};
  return __builtin_bit_cast(Result, halves);
}

// The texel along one axis, or one outside for the rules to see to.
inline int64_t quick_texel(const Texture& t, int axis, float coordinate, int size) {
  if (!(magnitude(coordinate) < 0x1p20F)) return -1;
  const int64_t texel = quick_position(t, coordinate, size) >> 9;
  if (static_cast<uint64_t>(texel) < static_cast<unsigned>(size) && coordinate >= 0) return texel;
  const Address mode = address_mode(t, axis);
  return mode == Address::border ? -1 : address(mode, texel, size);
}

template <class Stored, int rank>
[[gnu::noinline, gnu::flatten]] Result quick_point(const Texture& t, const Request& r) {
  const Level& l = t.levels[0];
  const int64_t x = rank == 1 ? r.index : quick_texel(t, 0, r.x, l.width);
  const int64_t y = rank == 1 ? 0 : quick_texel(t, 1, r.y, l.height);
  const int64_t z = rank == 3 ? quick_texel(t, 2, r.z, l.depth) : rank == 2 ? r.index : 0;
  if ((x | y | z) < 0 || x >= l.width || z >= l.depth) return fetch_by_the_rules(t, r);
  uint64_t low = 0, high = 0;
  for (int c = t.format.channels - 1; c >= 0; --c) {
    const int32_t value = widen(load<Stored>(l, x, y, z, t.format.channels, c));
    high = high << 32 | low >> 32;
    low = low << 32 |
          (sizeof(Stored) < 4 && t.read_normalized ? ratio(value, full_scale(format_of<Stored>))
                                                   : value);
  }
  const uint64_t halves[2] = {low, high};
  return __builtin_bit_cast(Result, halves);
}

template <class Stored>
Shortcut shortcut_of(const Texture& t) {
  const bool volume = t.shape == Shape::d3;
  if (t.shape == Shape::linear) return quick_point<Stored, 1>;
  if (t.filter == Filter::point) return volume ? quick_point<Stored, 3> : quick_point<Stored, 2>;
  if (!returns_floats(t)) return fetch_by_the_rules;
  return volume ? quick_filter<Stored, true> : quick_filter<Stored, false>;
}

inline Shortcut shortcut_for(const Texture& t) {
  const Format& f = t.format;
  const bool is_point_in_name_only =
      t.filter == Filter::point && (t.max_anisotropy > 1 || blends_levels(t));
  if (t.shape == Shape::layered1d || is_cubemap(t.shape) || t.level_count != 1 ||
      is_point_in_name_only || (t.srgb && f.bits == 8))
    return fetch_by_the_rules;
  if (f.bits == 32) {
    const bool is_commonest = f.kind == Kind::floating && f.channels == 1 &&
                              t.filter == Filter::linear && t.shape != Shape::d3 &&
                              t.shape != Shape::linear;
    return is_commonest ? quick_filter<float, false, true> : shortcut_of<float>(t);
  }
  if (f.kind == Kind::floating) return shortcut_of<Half>(t);
  if (f.kind == Kind::signed_int)
    return f.bits == 8 ? shortcut_of<int8_t>(t) : shortcut_of<int16_t>(t);
  return f.bits == 8 ? shortcut_of<uint8_t>(t) : shortcut_of<uint16_t>(t);
}

}  // namespace texsim::sampler::detail
