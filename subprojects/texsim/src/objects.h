// Texture and surface objects. A handle is an index into one table, which is why the hardware
// cannot tell that one is stale.
#pragma once

#include <cuda_runtime_api.h>
#include <texsim/sampler/types.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "memory.h"

namespace texsim {

// A texture as the running kernel sees it. Made at its first fetch, and brought up to date once in
// each kernel.
struct Binding {
  // For each sampler::Call: the launch, shape and type of a fetch that was found to be sound.
  std::atomic<uint64_t> sound[4] = {};

  // Beyond these, even such a fetch needs a closer look.
  unsigned index_limit = 0;
  float lod_limit = 0;
  bool watches_edges = false;
  float low[3] = {}, high[3] = {};

  sampler::Shortcut shortcut = nullptr;
  sampler::Texture texture;
  bool fully_written = false;
  bool is_tracked = false;  // Its fetches could race, so each texel that they read is recorded.
  unsigned resets_seen = 0;
};

struct Object {
  static inline uint64_t made = 0;

  uint64_t number = ++made;
  std::unique_ptr<Binding> binding;
  std::atomic<uint64_t> bound_in_launch = 0;

  bool is_surface = false;
  cudaResourceDesc resource{};
  cudaTextureDesc settings{};
  sampler::Shape shape = sampler::Shape::d2;
  sampler::Format format;
  std::vector<sampler::Level> levels;
  unsigned array_flags = 0;
  std::shared_ptr<Memory> memory;  // Null if the resource is not device memory.
  bool oversized = false;

  Origin origin;
  struct {
    bool happened = false;
    unsigned long long time = 0;  // In the device's count of work.
    Site site;
  } destruction;
};

// Live or destroyed; null if the handle was never given out.
Object* find_object(cudaTextureObject_t handle);

// These fail as the runtime's calls do.
const Object& live_object(cudaTextureObject_t handle);
std::unique_ptr<Object> object_over(const cudaResourceDesc* resource);

// The findings that a descriptor alone gives.
void check_new_object(Object& object);

}  // namespace texsim
