// NVIDIA's texture unit as measured on an H100. Freestanding, so it also builds to WebAssembly.
//
// A fetch has two halves. sampler/footprint.h finds the texels and their weights, with the help of
// address.h, lod.h and cubemap.h. sampler/blend.h reads them through texel.h and adds them up.
#pragma once

#include "sampler/footprint.h"
#include "sampler/shortcut.h"
#include "sampler/types.h"

namespace texsim::sampler {

// Names what the sampler cannot reproduce about this fetch, or returns nullptr.
inline const char* unsupported(const Texture& t, const Request& r) {
  const bool between_levels = t.level_count > 1 && t.mip_filter == Filter::linear;
  if (t.max_anisotropy > 1 && (r.call == Call::grad || between_levels))
    return "anisotropic filtering (maxAnisotropy above 1)";
  if ((between_levels || (t.filter == Filter::linear && t.shape != Shape::linear)) &&
      !returns_floats(t))
    return "a linear filter on integers read as elements";
  return nullptr;
}

// The texels that a fetch uses, and their weights. Reads no texel.
inline Footprint footprint(const Texture& t, const Request& r) {
  return detail::find_footprint(t, r);
}

using detail::shortcut_for;

// What the tex* function returns.
inline Result fetch(const Texture& t, const Request& r) {
  const bool is_usual = r.shape == t.shape && r.call != Call::gather;
  return (is_usual ? shortcut_for(t) : detail::fetch_by_the_rules)(t, r);
}

}  // namespace texsim::sampler
