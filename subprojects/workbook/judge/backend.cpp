#include "backend.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "config.h"
#include "errors.h"

namespace workbook {
namespace {

// From cuda.h, which a machine without the toolkit lacks.
constexpr int error_no_device = 100;
constexpr int attribute_major = 75;
constexpr int attribute_minor = 76;

template <class... Arguments>
int call(void* driver, const char* name, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name))(arguments...);
}

Gpu unusable(Gpu card, std::string problem, std::string remedy) {
  card.problem = std::move(problem);
  card.remedy = std::move(remedy);
  return card;
}

Gpu match_toolkit(Gpu card) {
  if (*config::nvcc == '\0') return unusable(card, config::nvcc_problem, nvcc_remedy);
  const int toolkit_major = std::stoi(config::nvcc_version);
  if (card.driver_version / 1000 < toolkit_major) {
    return unusable(
        card,
        fmt::format(
            "The driver is older than the toolkit: it runs CUDA {} at most, and nvcc is {}.",
            cuda_version(card.driver_version), config::nvcc_version),
        fmt::format("Update the driver to {} or later, or install a toolkit that it runs.",
                    toolkit_major >= 13 ? 580 : 525));
  }
  for (const int architecture : config::nvcc_architectures) {
    if (architecture <= card.capability)
      card.architecture = std::max(card.architecture, architecture);
  }
  if (card.architecture == 0) {
    return unusable(
        card,
        fmt::format("nvcc {} does not support the {} (compute capability {}.{}).",
                    config::nvcc_version, card.name, card.capability / 10, card.capability % 10),
        card.capability >= 50 ? "Install CUDA 12, which does."
                              : "No CUDA 12 or 13 does. Use --backend cpu.");
  }
  return card;
}

Gpu probe() {
  Gpu card;
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) {
    return unusable(
        card, "No NVIDIA driver was found.",
        "If this machine has an NVIDIA card, install its driver (under WSL, the Windows "
        "driver; for a container, start it with --gpus all).");
  }
  call(driver, "cuDriverGetVersion", &card.driver_version);
  int device = 0;
  int status = call(driver, "cuInit", 0U);
  if (status == 0) status = call(driver, "cuDeviceGet", &device, 0);
  if (status == error_no_device) {
    return unusable(card, "The NVIDIA driver sees no card.",
                    "See whether nvidia-smi lists one, and whether CUDA_VISIBLE_DEVICES hides it.");
  }
  if (status != 0) {
    return unusable(card, fmt::format("The NVIDIA driver does not start (error {}).", status),
                    "Run nvidia-smi for the cause. After a driver update, restart the machine.");
  }
  std::array<char, 256> name{};
  int major = 0, minor = 0;
  call(driver, "cuDeviceGetName", name.data(), static_cast<int>(name.size()), device);
  call(driver, "cuDeviceGetAttribute", &major, attribute_major, device);
  call(driver, "cuDeviceGetAttribute", &minor, attribute_minor, device);
  card.name = name.data();
  card.capability = major * 10 + minor;
  return match_toolkit(card);
}

std::optional<Backend> from_environment() {
  const char* variable = std::getenv("WORKBOOK_BACKEND");
  const std::string name = variable != nullptr ? variable : "";
  if (name.empty()) return {};
  if (name != "gpu" && name != "cpu") throw Error("WORKBOOK_BACKEND must be gpu or cpu.");
  return name == "gpu" ? Backend::gpu : Backend::cpu;
}

}  // namespace

const Gpu& gpu() {
  static const Gpu card = probe();
  return card;
}

Backend choose_backend(std::optional<Backend> asked) {
  if (!asked) asked = from_environment();
  if (asked == Backend::cpu) return Backend::cpu;
  if (gpu().problem.empty()) return Backend::gpu;
  if (asked)
    throw Error(fmt::format("The GPU cannot be used. {}\n{}", gpu().problem, gpu().remedy));
  if (!gpu().name.empty()) {
    fmt::print(stderr, "Using the CPU, not the {}. ./workbook doctor says why.\n", gpu().name);
  }
  return Backend::cpu;
}

std::string describe(Backend backend) {
  return backend == Backend::gpu ? gpu().name : "texsim, on the CPU";
}

std::string cuda_version(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

}  // namespace workbook
