// A texture fetch: from the handle to the sampler.
#include "fetch.h"

#include <texsim/sampler.h>

#include <algorithm>
#include <array>

#include "device.h"

namespace texsim {
namespace {

uint64_t signature(unsigned kind) { return running.launch << 28 | kind; }

sampler::Request request_for(unsigned kind, float x, float y, float z, int index, float lod) {
  return {static_cast<sampler::Shape>(kind >> 20 & 15),
          static_cast<sampler::Call>(kind >> 24),
          x,
          y,
          z,
          index,
          lod};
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
                                                        unsigned kind, Site site) {
  if (sampler::Result result{}; !running.worker && run_for_thrust([&] {
        result = checked_fetch(handle, request, kind, site);
      }))
    return result;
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

  sound &= check_call(*object, request, kind & 0xfffff, site);
  if (!is_in_range(binding, request)) check_range(*object, request, site);
  if (object->memory && (!binding.fully_written || binding.is_tracked)) {
    sound = false;
    if (findings_enabled()) check_texels(*object, request, site);
  }
  if (object->memory && (sound || (!findings_enabled() && !fetch_observer)))
    binding.sound[static_cast<int>(request.call)].store(signature(kind), std::memory_order_release);
  return sampler::fetch(binding.texture, request);
}

__attribute__((always_inline)) inline Registers fetch_request(cudaTextureObject_t handle,
                                                              const sampler::Request& request,
                                                              unsigned kind, Site site) {
  ++running.fetches;
  if (is_counting && running.worker) count_fetch(site);
  const Object* object = handle < running.object_count ? running.objects[handle].get() : nullptr;
  if (object && object->bound_in_launch.load(std::memory_order_acquire) == running.launch) {
    const Binding& binding = *object->binding;
    if (binding.sound[kind >> 24].load(std::memory_order_relaxed) == signature(kind) &&
        is_in_range(binding, request)) {
      running.lane->is_busy = true;
      const bool is_usual =
          request.shape == binding.texture.shape && request.call != sampler::Call::gather;
      return __builtin_bit_cast(
          Registers, (is_usual ? binding.shortcut : sampler::fetch)(binding.texture, request));
    }
  }
  return __builtin_bit_cast(Registers, checked_fetch(handle, request, kind, site));
}

}  // namespace

sampler::Shortcut shortcut_for(const sampler::Texture& texture) {
  return sampler::shortcut_for(texture);
}

void set_fetch_observer(void (*observer)(const Fetch&)) {
  const std::lock_guard lock(device().mutex);
  fetch_observer = observer;
}

Registers fetch(cudaTextureObject_t handle, unsigned kind, Site site, float x, float y, float z,
                int index, float lod) {
  return fetch_request(handle, request_for(kind, x, y, z, index, lod), kind, site);
}

Registers fetch(cudaTextureObject_t handle, unsigned kind, Site site, float x, float y, float z,
                int index, float dx_x, float dx_y, float dx_z, float dy_x, float dy_y, float dy_z) {
  sampler::Request request = request_for(kind, x, y, z, index, 0);
  std::ranges::copy(std::array{dx_x, dx_y, dx_z}, request.dx);
  std::ranges::copy(std::array{dy_x, dy_y, dy_z}, request.dy);
  return fetch_request(handle, request, kind, site);
}

}  // namespace texsim
