#include <fmt/format.h>

#include "commands.h"
#include "config.h"
#include "terminal.h"
#include "text.h"

namespace workbook {
namespace {

void row(const char* label, bool present, const std::string& text) {
  fmt::print("{:12} {}  {}\n", label,
             present ? styled(Style::green, "yes") : styled(Style::yellow, "no "), text);
}

void tool_row(const char* program, const char* use) {
  const auto path = find_program(program);
  row(program, path.has_value(), path ? path->string() : fmt::format("needed only for {}", use));
}

}  // namespace

int doctor_command(const Options& options) {
  const Gpu& card = gpu();
  const bool has_nvcc = *config::nvcc != '\0';
  row("C++", true, config::host_compiler);
  row("nvcc", has_nvcc,
      has_nvcc ? fmt::format("{}, {}", config::nvcc_version, config::nvcc) : config::nvcc_problem);
  tool_row("clang++", "checking kernels where there is no usable nvcc");
  row("Driver", card.driver_version > 0,
      card.driver_version > 0 ? "runs CUDA up to " + cuda_version(card.driver_version)
                              : "none found");
  row("GPU", !card.name.empty(),
      card.name.empty() ? "none found"
                        : fmt::format("{}, compute capability {}.{}", card.name,
                                      card.capability / 10, card.capability % 10));
  tool_row("gdb", "run --debug on the CPU");
  tool_row("cuda-gdb", "run --debug on the GPU");
  for (const char* tool : {"mdbook", "katex"}) tool_row(tool, "./workbook book");
  tool_row("patch", "./workbook bench and verify");
  tool_row("bwrap", "./workbook grade");

  if (card.problem.empty()) {
    fmt::print("\nPrograms run on the GPU. With --backend cpu they run under texsim.\n");
    return 0;
  }
  fmt::print("\n{}\n\n",
             wrap(fmt::format("The GPU cannot be used. {} {}", card.problem, card.remedy)));
  if (!has_nvcc && find_program("nvcc") && card.remedy != nvcc_remedy) {
    fmt::print("{}\n\n", wrap(fmt::format("nvcc is not used. {}", nvcc_remedy)));
  }
  fmt::print("Programs run on the CPU, under texsim. Every chapter can be solved there.\n");
  return options.backend == Backend::gpu ? exit_wrong_call : 0;
}

}  // namespace workbook
