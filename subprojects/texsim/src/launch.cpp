// From <<<>>> to a queued kernel.
#include <cstring>

#include "device.h"
#include "kernel.h"
#include "reach.h"

namespace texsim {
namespace {

thread_local Configuration* innermost_configuration = nullptr;

const char* reason_to_refuse(const Kernel& kernel, dim3 grid, dim3 block, size_t shared_bytes) {
  const cudaDeviceProp& p = properties();
  const auto exceeds = [](dim3 size, const int* limit) {
    return size.x > static_cast<unsigned>(limit[0]) || size.y > static_cast<unsigned>(limit[1]) ||
           size.z > static_cast<unsigned>(limit[2]);
  };
  const unsigned threads = block.x * block.y * block.z;
  if (exceeds(block, p.maxThreadsDim) || threads > static_cast<unsigned>(p.maxThreadsPerBlock))
    return "a block has at most 1024, with at most 64 in z";
  if (exceeds(grid, p.maxGridSize))
    return "a grid has at most 2^31 - 1 blocks in x, and 65535 in y and z";
  if (threads == 0 || grid.x == 0 || grid.y == 0 || grid.z == 0) return "none of those can be 0";
  if (kernel.max_threads != 0 && threads > kernel.max_threads)
    return "the block is larger than the kernel's __launch_bounds__";
  if (sum(shared_bytes, kernel.static_shared_bytes) > shared_limit(kernel))
    return "its shared memory is above the limit, which is 48 KiB by default";
  return nullptr;
}

// To a kernel these would look like its own constants and variables. A high bit keeps the pointer's
// arithmetic, and makes any access through it fault.
void mark_host_statics(std::vector<std::byte>& argument) {
  for (size_t at = 0; at + sizeof(void*) <= argument.size(); at += sizeof(void*)) {
    const void* address = nullptr;
    std::memcpy(static_cast<void*>(&address), &argument[at], sizeof address);
    if (!is_host_static(address)) continue;
    const uintptr_t marked = reinterpret_cast<uintptr_t>(address) | host_pointer_mark;
    std::memcpy(&argument[at], &marked, sizeof marked);
  }
}

// The texture cache does not see a kernel's stores, so where a kernel could write what it fetches,
// the fetches read a copy.
std::vector<Memory*> fill_texture_cache(const Reach& reach) {
  std::vector<Memory*> cached;
  for (Memory* memory : reach.through_textures) {
    if (memory->freed ||
        reach.through_pointers.count(memory) + reach.through_surfaces.count(memory) == 0)
      continue;
    memory->cached.assign(memory->base, memory->base + memory->bytes);
    cached.push_back(memory);
  }
  return cached;
}

void execute(const Launch& launch) {
  std::vector<Memory*> cached;
  {
    const DeviceView view;
    const Reach reach = reach_of(launch);
    for (Memory* memory : reach.through_pointers) {
      if (!has_instrumentation) memory->written.mark_all();
    }
    cached = fill_texture_cache(reach);
    device().fault = run_grid(launch);
  }
  for (Memory* memory : cached) memory->cached = std::vector<std::byte>();
  retire_shadows();
}

}  // namespace

Configuration::Configuration(Site site, dim3 grid, dim3 block, size_t shared_bytes,
                             cudaStream_t stream)
    : site(site.file, site.line, "the launch"),
      grid(grid),
      block(block),
      shared_bytes(shared_bytes),
      stream(stream),
      outer(innermost_configuration) {
  innermost_configuration = this;
}

Configuration::~Configuration() { innermost_configuration = outer; }

Configuration& Configuration::take(const Kernel& kernel) {
  if (!innermost_configuration || innermost_configuration->kernel || running.worker) {
    announce_refusal(call_site(), "calling a kernel without <<<>>>, or from device code");
    std::abort();
  }
  innermost_configuration->kernel = &kernel;
  innermost_configuration->answer = kernel;
  return *innermost_configuration;
}

}  // namespace texsim

using namespace texsim;

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return api([&] {
    if (!innermost_configuration || function != innermost_configuration->kernel)
      refuse("cudaLaunchKernel with a kernel kept in a void*");
    const Kernel& kernel = *innermost_configuration->kernel;
    const char* reason = reason_to_refuse(kernel, grid, block, shared_bytes);
    TEXSIM_REQUIRE(!reason, launch, "it has %ux%ux%u blocks of %ux%ux%u threads, but %s", grid.x,
                   grid.y, grid.z, block.x, block.y, block.z, reason);
    Launch launch{kernel, grid, block, shared_bytes, call_site(), device().work_issued, {}};
    for (size_t i = 0; i < kernel.parameter_count; ++i) {
      const auto* bytes = static_cast<const std::byte*>(arguments[i]);
      auto& argument = launch.arguments.emplace_back(bytes, bytes + kernel.parameters[i].bytes);
      if (kernel.parameters[i].kind != Parameter::number) mark_host_statics(argument);
    }
    enqueue(stream, "kernel", [launch = std::move(launch)] { execute(launch); });
  });
}
