// Findings about a texture fetch.
#include <texsim/sampler.h>

#include "arrays.h"
#include "device.h"
#include "fetch.h"

namespace texsim {
namespace {

using sampler::Call;
using sampler::Kind;
using sampler::Shape;

// The texture unit fills its registers by the texture's format, whatever type is asked for.
bool fits_type(const sampler::Texture& t, const sampler::Request& request,
               const sampler::Format& asked) {
  const sampler::Format& held = t.format;
  if (asked.channels != (request.call == Call::gather ? 4 : held.channels)) return false;
  if (held.kind == Kind::floating || t.read_normalized) return asked.kind == Kind::floating;
  if (asked.kind == held.kind) return asked.bits >= held.bits;
  return asked.kind == Kind::signed_int && asked.bits > held.bits;
}

}  // namespace

bool check_call(const Object& object, const sampler::Request& request, unsigned type, Site site) {
  const sampler::Texture& t = object.binding->texture;
  bool sound = true;
  const auto check = [&](bool is_wrong, const rule::Rule& rule, const auto& message) {
    if (is_wrong) note(rule, site, message);
    sound &= !is_wrong;
  };
  check(!fits_shape(object, request.shape), rule::fetch_shape, [&] {
    const bool reads = sampler::footprint(t, request).count > 0;
    return format("tex%s on %s, which needs tex%s; %s", shape_suffix(request.shape),
                  describe_resource(object), shape_suffix(object.shape),
                  reads ? "an H100 takes a missing coordinate as 0 and drops a spare one"
                        : "the hardware returns 0");
  });
  if (!sound) return false;

  const sampler::Format asked{static_cast<Kind>(type >> 16), static_cast<int>(type >> 8 & 0xff),
                              static_cast<int>(type & 0xff)};
  check(!fits_type(t, request, asked), rule::fetch_type, [&] {
    return format(
        "this fetch asks for %s, and the texture holds %s%s; the hardware converts nothing, so the "
        "bits are reinterpreted and missing channels are 0",
        describe_type(asked.kind, asked.bits, asked.channels).c_str(),
        describe_type(t.format.kind, t.format.bits, t.format.channels).c_str(),
        t.read_normalized ? ", read as normalized float" : "");
  });
  const bool is_1d = request.shape == Shape::d1 || request.shape == Shape::layered1d;
  check(is_1d && t.filter == sampler::Filter::linear && t.address[1] == sampler::Address::border,
        rule::border_in_1d, [] {
          return "addressMode[1] is border, and the hardware filters a 1D texture in y too, so "
                 "half of every result is the border colour";
        });
  check(request.call == Call::gather && (object.array_flags & cudaArrayTextureGather) == 0,
        rule::missing_flag, [] {
          return "tex2Dgather needs an array allocated with cudaArrayTextureGather; an H100 lets "
                 "that pass, and CUDA does not promise it";
        });
  check(request.call == Call::grad && t.level_count > 1 && t.max_mip_clamp == 0, rule::level_clamp,
        [] {
          return "maxMipmapLevelClamp is 0, so the hardware reads level 0 whatever the gradients";
        });
  return sound;
}

void check_range(const Object& object, const sampler::Request& request, Site site) {
  const Binding& b = *object.binding;
  if (!fits_shape(object, request.shape)) return;
  if (request.lod > b.lod_limit) {
    note(rule::level_clamp, site, [&] {
      return format("this fetch asks for level %g, and %s; the hardware reads level 0", request.lod,
                    b.texture.mipmapped ? "maxMipmapLevelClamp is 0"
                                        : "the resource is not a mipmapped array");
    });
  }
  check_edges(object, request, site);
  if (static_cast<unsigned>(request.index) < b.index_limit) return;
  if (object.shape != Shape::linear) {
    return note(rule::layer_range, site, [&] {
      return format(
          "this fetch asks for layer %d of %u; the hardware reads the last layer, whatever the "
          "address mode",
          request.index, b.index_limit);
    });
  }
  // Programs rely on the 0 beyond a whole buffer, so that alone is no mistake.
  const size_t bytes = texel_bytes(object.format);
  if (request.index > 0 &&
      object.memory->holds(object.levels[0].texels, (request.index + size_t{1}) * bytes)) {
    note(rule::short_resource, site, [&] {
      return format(
          "index %d is inside the allocation, but sizeInBytes = %zu ends the texture after %u of "
          "these %zu-byte texels; the hardware returns 0",
          request.index, object.resource.res.linear.sizeInBytes, b.index_limit, bytes);
    });
  } else if (b.texture.address[0] == sampler::Address::clamp ||
             b.texture.address[0] == sampler::Address::mirror) {
    note(rule::ignored_address_mode, site, [&] {
      return format(
          "index %d is outside the texture, and linear memory has no address mode; the hardware "
          "returns 0",
          request.index);
    });
  }
}

void check_texels(const Object& object, const sampler::Request& request, Site site) {
  Memory& memory = *object.memory;
  const size_t bytes = texel_bytes(object.format);
  const sampler::Footprint footprint = sampler::footprint(object.binding->texture, request);
  for (int i = 0; i < footprint.count; ++i) {
    const sampler::Tap& tap = footprint.taps[i];
    if (tap.border || tap.weight == 0) continue;
    const std::byte* texel = texel_at(object.levels[tap.level], tap.x * bytes, tap.y, tap.z);
    if (!memory.holds(texel, bytes)) continue;
    if (!memory.written.covers(texel - memory.base, bytes))
      note_unwritten(site, tap.x, tap.y, tap.z, tap.level);
    if (object.binding->is_tracked) track(memory, {texel, bytes, reads, {}}, Path::texture, site);
  }
}

}  // namespace texsim
