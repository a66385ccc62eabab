// The learner's CUDA calls, as the checks see them. The program is linked with --wrap, so its calls
// pass through here on both back ends; those of a check or of the harness do not.
#pragma once

#include <cuda_runtime.h>

#include <functional>
#include <string>
#include <tuple>

namespace harness {

enum class CallKind {
  allocate,
  release,
  copy,
  memset,
  host_function,
  create,
  destroy,
  launch,
  synchronize,
  order,
  last_error,
  reset
};

enum class MemoryKind { device, host, array, mipmapped_array };

struct Memory {
  MemoryKind kind = MemoryKind::device;
  void* address = nullptr;  // for an array, its handle
  size_t bytes = 0;         // known when linear memory is allocated
};

struct Call {
  CallKind kind{};
  std::string name{};  // "cudaMalloc"; every launch is "a kernel launch"
  cudaStream_t stream = nullptr;

  Memory memory{};  // allocate (once it has run) and release

  const void *destination = nullptr, *source = nullptr;  // copy and memset; null for an array

  cudaEvent_t event = nullptr;  // synchronize and order

  unsigned long long handle = 0;  // create (once it has run) and destroy
  bool is_surface = false;
  cudaResourceDesc resource{};  // create; the call uses this copy, so it can be changed
  cudaTextureDesc texture{};

  dim3 grid{}, block{};  // launch

  std::string site{};  // "halo.cu:32", under texsim

  auto members() {
    return std::tie(kind, name, stream, memory, destination, source, event, handle, is_surface,
                    resource, texture, grid, block, site);
  }

  // It joins a stream's queue, and may read or write memory when its turn comes.
  bool is_work() const {
    return kind == CallKind::launch || kind == CallKind::copy || kind == CallKind::memset ||
           kind == CallKind::host_function;
  }

  // "cudaFree at halo.cu:32"
  std::string described() const {
    return site.empty() ? name : (kind == CallKind::launch ? "the launch" : name) + " at " + site;
  }

  // For a failure's fields.
  std::string id() const { return kind == CallKind::launch ? "launch" : name; }
};

using Proceed = std::function<cudaError_t()>;

// While it lives, its handler gets every call and decides whether to proceed with it and what the
// program is told. The newest interceptor is the nearest to the program.
class Interceptor {
 public:
  using Handler = std::function<cudaError_t(Call&, const Proceed&)>;

  explicit Interceptor(Handler handler);
  ~Interceptor();
  Interceptor(const Interceptor&) = delete;
  Interceptor& operator=(const Interceptor&) = delete;

  // Sends a call through the living interceptors and on to `runtime`.
  static cudaError_t dispatch(Call& call, const Proceed& runtime);

 private:
  static cudaError_t pass(const Interceptor* to, Call& call, const Proceed& runtime);

  Handler handler_;
  Interceptor* older_;
};

}  // namespace harness
