// A texture fetch: from the handle to the sampler.
#include "fetch.h"

#include <texsim/sampler.h>

#include <algorithm>

#include "device.h"

namespace texsim {
namespace {

uint64_t signature(const sampler::Request& request, unsigned type) {
  return running.launch << 24 | static_cast<uint64_t>(request.shape) << 20 | type;
}

// The observer is host code.
void observe(const sampler::Request& request) {
  const bool is_indexed = request.shape == sampler::Shape::linear;
  const Fetch fetch{static_cast<unsigned>(running.worker->block),
                    is_indexed ? static_cast<float>(request.index) : request.x, request.y,
                    request.z};
  const Running kernel = std::exchange(running, {});
  fetch_observer(fetch);
  running = kernel;
}

__attribute__((noinline)) sampler::Result checked_fetch(cudaTextureObject_t handle,
                                                        const sampler::Request& request,
                                                        unsigned type, Site site) {
  current_worker("a texture fetch");
  running.lane->is_busy = true;
  if (fetch_observer) observe(request);
  bool sound = !fetch_observer;
  Object* object = resolve_handle(handle, false, site, sound);
  if (!object) return {};
  bind(*object);
  Binding& binding = *object->binding;
  if (const char* what = sampler::unsupported(binding.texture, request))
    refuse_in_kernel(site, what);
  if (!object->memory && fits_shape(*object, request.shape))
    fault_at(site, cudaErrorIllegalAddress, "this texture's devPtr is not device memory");

  sound &= check_call(*object, request, type, site);
  if (!is_in_range(binding, request)) check_range(*object, request, site);
  if (object->memory && (!binding.fully_written || binding.is_tracked)) {
    sound = false;
    if (findings_enabled()) check_texels(*object, request, site);
  }
  if (object->memory && (sound || (!findings_enabled() && !fetch_observer)))
    binding.sound[static_cast<int>(request.call)].store(signature(request, type),
                                                        std::memory_order_release);
  return sampler::fetch(binding.texture, request);
}

}  // namespace

void set_fetch_observer(void (*observer)(const Fetch&)) {
  const std::lock_guard lock(device().mutex);
  fetch_observer = observer;
}

sampler::Result fetch(cudaTextureObject_t handle, const sampler::Request& request, unsigned type,
                      const Site& site) {
  ++running.fetches;
  const Object* object = handle < running.object_count ? running.objects[handle].get() : nullptr;
  if (object && object->bound_in_launch.load(std::memory_order_acquire) == running.launch) {
    const Binding& binding = *object->binding;
    if (binding.sound[static_cast<int>(request.call)].load(std::memory_order_relaxed) ==
            signature(request, type) &&
        is_in_range(binding, request)) {
      running.lane->is_busy = true;
      return sampler::fetch(binding.texture, request);
    }
  }
  return checked_fetch(handle, request, type, site);
}

}  // namespace texsim
