#include "lockstep.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "cuda_check.h"
#include "simulator.h"

namespace harness {
namespace {

class Lockstep {
 public:
  Lockstep(Trace& trace, const std::vector<Overwrite>& overwrites)
      : trace_(trace), overwrites_(overwrites) {}

  cudaError_t take(Call& call, const Proceed& proceed) {
    // After a kernel's fault every call fails, and the program should hear of it from its own.
    if (cudaDeviceSynchronize() != cudaSuccess) return proceed();
    note_host_writes();
    Step step{call, {}};
    const cudaError_t status = carry_out(call, proceed, step);
    if (status != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) return status;
    add(std::move(step));
    pinned_ = read_pinned();
    return status;
  }

  void release_what_was_held() {
    for (const auto& [handle, texture] : textures_) {
      if (!texture.destroyed) continue;
      CUDA_CHECK(cudaDestroyTextureObject(handle));
      release(regions_[texture.region]);
    }
    for (const auto& [handle, surface] : surfaces_) {
      if (surface.destroyed) CUDA_CHECK(cudaDestroySurfaceObject(handle));
    }
    for (const size_t region : freed_) release(regions_[region]);
  }

 private:
  struct Object {
    size_t region;  // a texture's stand-in, or a surface's array
    bool destroyed = false;
  };

  void add(Step step) {
    step.follows = order_.add(trace_.steps.size(), step.call);
    trace_.steps.push_back(std::move(step));
  }

  // A queued copy reads pinned memory when its turn comes, so the host's writes are steps too.
  void note_host_writes() {
    std::vector<Bytes> now = read_pinned();
    if (now == pinned_) return;
    add({{.kind = CallKind::order, .name = std::string(host_write)},
         {},
         std::exchange(pinned_, now),
         now});
  }

  cudaError_t carry_out(Call& call, const Proceed& proceed, Step& step) {
    if (call.is_work()) return run_alone(proceed, step);
    if (call.kind == CallKind::create) {
      return call.is_surface ? create_surface(call, proceed) : create_texture(call, proceed);
    }
    auto& objects = call.is_surface ? surfaces_ : textures_;
    if (call.kind == CallKind::destroy && objects.contains(call.handle)) {
      Object& object = objects[call.handle];
      step.ends = object.region;
      step.repeats = std::exchange(object.destroyed, true);
      return cudaSuccess;
    }
    const auto region = region_at(call.memory.address);
    if (call.kind == CallKind::release && region &&
        regions_[*region].address == call.memory.address &&
        regions_[*region].kind == call.memory.kind) {
      step.ends = region;
      step.repeats = !freed_.insert(*region).second;
      return cudaSuccess;
    }
    const cudaError_t status = proceed();
    if (call.kind == CallKind::allocate && call.memory.address) regions_.push_back(call.memory);
    return status;
  }

  cudaError_t create_surface(const Call& call, const Proceed& proceed) {
    const cudaError_t status = proceed();
    const auto region = region_at(call.resource.res.array.array);
    if (status == cudaSuccess && region) surfaces_[call.handle] = {*region};
    return status;
  }

  cudaError_t create_texture(Call& call, const Proceed& proceed) {
    // The runtime has to judge the program's own resource, not the stand-in.
    if (const cudaError_t status = proceed(); status != cudaSuccess) return status;
    CUDA_CHECK(cudaDestroyTextureObject(call.handle));
    const Texels source = texels_of(call.resource);
    const auto region = region_at(source.memory.address);
    const size_t offset = region ? offset_in(*region, source.memory.address) : 0;
    if (region && source.memory.bytes > regions_[*region].bytes - offset) {
      fail(
          "oversized-resource",
          fmt::format("A texture object's resource spans {} bytes, and its allocation has only {}.",
                      source.memory.bytes, regions_[*region].bytes - offset));
    }
    trace_.stand_ins.push_back({regions_.size(), source, region, offset});
    replace_with_blank(call.resource);
    regions_.push_back(texels_of(call.resource).memory);
    const cudaError_t status = proceed();
    textures_[call.handle] = {regions_.size() - 1};
    return status;
  }

  cudaError_t run_alone(const Proceed& proceed, Step& step) {
    if (step.call.name.starts_with("cudaMemcpyToSymbol")) add_variable(step.call.destination);
    const bool fetches = step.call.kind == CallKind::launch;
    if (fetches) refresh_stand_ins();
    step.before = read_regions();
    std::vector<Overwrite> overwrites = overwrites_;
    std::erase_if(overwrites, [&](const Overwrite& each) {
      return each.step != trace_.steps.size() || each.region >= regions_.size();
    });
    if (!overwrites.empty()) {
      // Once to reach the stand-ins through their sources, and once for the stand-ins themselves.
      overwrite(overwrites, nullptr);
      refresh_stand_ins();
      overwrite(overwrites, nullptr);
    }
    const cudaError_t status = proceed();
    if (cudaDeviceSynchronize() != cudaSuccess) return status;
    std::erase_if(overwrites, [](const Overwrite& each) { return !each.bytes.empty(); });
    overwrite(overwrites, &step.before);
    step.after = read_regions();
    return status;
  }

  // With the bytes that `contents` has there, or with their own.
  void overwrite(const std::vector<Overwrite>& overwrites,
                 const std::vector<Bytes>* contents) const {
    for (const Overwrite& each : overwrites) {
      Bytes bytes = read_bytes(regions_[each.region]);
      for (size_t i = 0; i < each.offsets.size(); ++i) {
        const size_t at = each.offsets[i];
        bytes.at(at) = contents             ? (*contents)[each.region][at]
                       : each.bytes.empty() ? 0
                                            : each.bytes[i];
      }
      write_bytes(regions_[each.region], bytes);
    }
  }

  void refresh_stand_ins() const {
    for (const StandIn& stand_in : trace_.stand_ins) {
      write_bytes(regions_[stand_in.region], read_bytes(stand_in.source.memory));
    }
  }

  std::vector<Bytes> read_regions() const {
    std::vector<Bytes> contents(regions_.size());
    std::ranges::transform(regions_, contents.begin(), read_bytes);
    return contents;
  }

  // Other regions are left empty.
  std::vector<Bytes> read_pinned() const {
    std::vector<Bytes> contents;
    for (size_t region = 0; region < regions_.size(); ++region) {
      if (regions_[region].kind != MemoryKind::host) continue;
      contents.resize(region);
      contents.push_back(read_bytes(regions_[region]));
    }
    return contents;
  }

  void add_variable(const void* symbol) {
    Memory memory;
    if (cudaGetSymbolAddress(&memory.address, symbol) != cudaSuccess) return;
    CUDA_CHECK(cudaGetSymbolSize(&memory.bytes, symbol));
    if (!region_at(memory.address)) regions_.push_back(memory);
  }

  size_t offset_in(size_t region, const void* address) const {
    return reinterpret_cast<size_t>(address) - reinterpret_cast<size_t>(regions_[region].address);
  }

  std::optional<size_t> region_at(const void* address) const {
    for (size_t region = 0; region < regions_.size(); ++region) {
      if (offset_in(region, address) < std::max<size_t>(regions_[region].bytes, 1)) return region;
    }
    return std::nullopt;
  }

  Trace& trace_;
  const std::vector<Overwrite>& overwrites_;
  Order order_;
  std::vector<Memory> regions_;
  std::vector<Bytes> pinned_;  // as the last call left it
  std::set<size_t> freed_;
  std::map<unsigned long long, Object> textures_, surfaces_;
};

}  // namespace

Trace run_in_lockstep(const std::string& what, const Work& work,
                      const std::vector<Overwrite>& overwrites) {
  return observe([&] {
    const simulator::Muted muted;
    Trace trace;
    Lockstep lockstep(trace, overwrites);
    const Interceptor watch(
        [&](Call& call, const Proceed& proceed) { return lockstep.take(call, proceed); });
    trace.result = run(
        overwrites.empty() ? what : what + ", while the checks overwrite some of its memory", work);
    lockstep.release_what_was_held();
    return trace;
  });
}

}  // namespace harness
