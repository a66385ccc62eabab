// Findings about a fetch outside its texture. Right programs make many, so each needs evidence.
#include <texsim/sampler.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "arrays.h"
#include "fetch.h"

namespace texsim {
namespace {

using sampler::Address;

bool wrap_is_named = false;

enum class Suspicion {
  none,
  ignored_mode,      // The program chose wrap or mirror, and coordinates are not normalized.
  unused_colour,     // It gave a border colour, and the axis clamps.
  wrong_unit,        // It chose nothing for the outside, so it does not mean to go far there.
  texel_coordinates  // Coordinates are normalized, and do not repeat.
};

int size_along(const Object& object, int axis) {
  const sampler::Level& level = object.levels[0];
  return axis == 0 ? level.width : axis == 1 ? level.height : level.depth;
}

Suspicion suspicion_of(const Object& object, const sampler::Texture& t, int axis) {
  const bool has_axis = t.shape != sampler::Shape::linear && !sampler::is_cubemap(t.shape) &&
                        (axis < 2 || t.shape == sampler::Shape::d3) && size_along(object, axis) > 1;
  const Address mode = t.address[axis];
  if (!has_axis || (t.mipmapped && !t.normalized_coords)) return Suspicion::none;
  if (mode == Address::wrap || mode == Address::mirror) {
    if (t.normalized_coords) return Suspicion::none;
    if (mode == Address::mirror || wrap_is_named) return Suspicion::ignored_mode;
  }
  if (std::count(t.border, t.border + 4, 0.0F) != 4 &&
      std::count(t.address, t.address + 3, Address::border) == 0)
    return Suspicion::unused_colour;
  if (t.normalized_coords) return Suspicion::texel_coordinates;
  return mode == Address::wrap ? Suspicion::wrong_unit : Suspicion::none;
}

bool mode_would_matter(const Object& object, const sampler::Request& request) {
  sampler::Texture repeating = object.binding->texture;
  repeating.normalized_coords = true;
  sampler::Request scaled = request;
  scaled.x /= static_cast<float>(size_along(object, 0));
  scaled.y /= static_cast<float>(size_along(object, 1));
  scaled.z /= static_cast<float>(size_along(object, 2));
  const sampler::Result is = sampler::fetch(object.binding->texture, request),
                        would_be = sampler::fetch(repeating, scaled);
  return std::memcmp(&is, &would_be, sizeof is) != 0;
}

std::string unit_slip(const Object& object, int axis, float coordinate) {
  const auto width = static_cast<float>(size_along(object, 0));
  const auto bytes = static_cast<float>(texel_bytes(object.format));
  if (axis != 0 || coordinate < 0) return "";
  if (coordinate < width * static_cast<float>(object.format.channels))
    return format("; x counts texels, and each has %d channels", object.format.channels);
  return coordinate < width * bytes && std::fmod(std::floor(coordinate), bytes) == 0
             ? "; x counts texels, not bytes"
             : "";
}

}  // namespace

bool note_wrap_is_named() { return wrap_is_named = true; }

void set_edges(Binding& b, const Object& object) {
  const sampler::Texture& t = b.texture;
  for (int axis = 0; axis < 3; ++axis) {
    const Suspicion suspicion = suspicion_of(object, t, axis);
    const float end = t.normalized_coords ? 1 : static_cast<float>(size_along(object, axis));
    // A stencil reaches a few texels out.
    const float margin = suspicion == Suspicion::none                ? INFINITY
                         : suspicion == Suspicion::wrong_unit        ? std::max(end / 2, 8.0F)
                         : suspicion == Suspicion::texel_coordinates ? 15
                                                                     : 0;
    b.watches_edges |= suspicion != Suspicion::none;
    b.low[axis] = -margin;
    b.high[axis] = t.filter == sampler::Filter::linear || margin != 0 ? end + margin
                                                                      : std::nextafter(end, 0.0F);
  }
}

void check_edges(const Object& object, const sampler::Request& request, Site site) {
  const Binding& b = *object.binding;
  const float coordinates[] = {request.x, request.y, request.z};
  for (int axis = 0; axis < 3; ++axis) {
    const float at = coordinates[axis];
    if (!(at < b.low[axis] || at > b.high[axis])) continue;
    const int size = size_along(object, axis);
    const auto outside = [&] {
      return format("%c = %g is outside the texture, which is %d texels %s", "xyz"[axis], at, size,
                    axis == 0   ? "wide"
                    : axis == 1 ? "high"
                                : "deep");
    };
    const Suspicion suspicion = suspicion_of(object, b.texture, axis);
    if (suspicion == Suspicion::ignored_mode && !already_noted(rule::ignored_address_mode, site) &&
        mode_would_matter(object, request)) {
      note(rule::ignored_address_mode, site, [&] {
        return outside() + format(
                               "; addressMode[%d] is %s, which needs normalized coordinates, so "
                               "the hardware clamps",
                               axis, b.texture.address[axis] == Address::wrap ? "wrap" : "mirror");
      });
    } else if (suspicion == Suspicion::unused_colour) {
      note(rule::ignored_setting, site, [&] {
        return outside() +
               "; borderColor is set, and with no cudaAddressModeBorder the hardware reads the "
               "edge";
      });
    } else if (suspicion == Suspicion::wrong_unit) {
      note(rule::outside_texture, site,
           [&] { return outside() + ", so it reads the edge" + unit_slip(object, axis, at); });
    } else if (suspicion == Suspicion::texel_coordinates && at > 0 &&
               at <= static_cast<float>(size) && std::fmod(at, 0.5F) == 0) {
      note(rule::outside_texture, site,
           [&] { return outside() + "; with normalizedCoords it spans 0 to 1"; });
    }
  }
}

}  // namespace texsim
