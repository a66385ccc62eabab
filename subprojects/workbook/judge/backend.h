// The two back ends, and whether this machine's GPU can be used.
#pragma once

#include <optional>
#include <string>

namespace workbook {

enum class Backend { gpu, cpu };

struct Gpu {
  std::string name;        // empty where the driver reports no card
  int capability = 0;      // 90 for 9.0
  int driver_version = 0;  // the newest CUDA that the driver runs: 13000 for 13.0
  int architecture = 0;    // what nvcc is to build for
  std::string problem;     // why it cannot be used, or empty
  std::string remedy;
};

inline constexpr const char* nvcc_remedy =
    "Put the nvcc of CUDA 12 or 13 on PATH (it is often in /usr/local/cuda/bin). If it refuses "
    "your "
    "compiler, name one that it supports, as in: export NVCC_PREPEND_FLAGS=-ccbin=g++-12. The "
    "conda "
    "environment in environment.yml has a pair that works. Then run ./workbook again.";

// Asks the driver, once. That takes a moment where there is one.
const Gpu& gpu();

// The one asked for, else the one in WORKBOOK_BACKEND, else the GPU if it can be used. A GPU that
// is asked for and cannot be used is an Error.
Backend choose_backend(std::optional<Backend> asked);

inline std::string to_string(Backend backend) { return backend == Backend::gpu ? "gpu" : "cpu"; }
std::string describe(Backend backend);  // "NVIDIA H100 80GB HBM3" or "texsim, on the CPU"
std::string cuda_version(int version);  // "13.0" for 13000

}  // namespace workbook
