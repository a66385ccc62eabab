// The checks on a texture fetch or surface access that is not known to be sound.
#pragma once

#include <texsim/device/texture_functions.h>

#include "kernel.h"
#include "objects.h"

namespace texsim {

// The object that the hardware would read, or null if it would return zeros. `sound` becomes
// false if there is something wrong with the handle.
Object* resolve_handle(cudaTextureObject_t handle, bool as_surface, Site site, bool& sound);

// Whether a function of this shape is meant for the object.
bool fits_shape(const Object& object, sampler::Shape shape);
const char* describe_resource(const Object& object);
const char* shape_suffix(sampler::Shape shape);  // "2DLayered"
std::string describe_type(sampler::Kind kind, int bits, int channels);

// These hold for every fetch of one shape and type. Returns whether there was nothing to report.
bool check_call(const Object& object, const sampler::Request& request, unsigned type, Site site);
// These depend on the coordinates.
void check_range(const Object& object, const sampler::Request& request, Site site);
void check_texels(const Object& object, const sampler::Request& request, Site site);

void note_unwritten(Site site, int x, int y, int z, int level);

// Sets the coordinates beyond which check_edges can find something.
void set_edges(Binding& binding, const Object& object);
void check_edges(const Object& object, const sampler::Request& request, Site site);

// The sampler's, from the part of texsim that is optimised.
sampler::Shortcut shortcut_for(const sampler::Texture& texture);

// Makes object.binding right for the running kernel.
void bind(Object& object);

inline bool is_in_range(const Binding& b, const sampler::Request& r) {
  if (static_cast<unsigned>(r.index) >= b.index_limit || r.lod > b.lod_limit) return false;
  return !b.watches_edges || !(r.x < b.low[0] || r.x > b.high[0] || r.y < b.low[1] ||
                               r.y > b.high[1] || r.z < b.low[2] || r.z > b.high[2]);
}

}  // namespace texsim
