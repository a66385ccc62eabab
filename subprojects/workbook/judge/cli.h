// What the workbook's executables share on the command line.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdio>
#include <optional>

#include "backend.h"
#include "errors.h"
#include "process.h"

namespace workbook {

inline void add_backend_option(CLI::App& command, std::optional<Backend>& backend) {
  command
      .add_option_function<std::string>(
          "--backend",
          [&backend](const std::string& name) {
            if (name != "gpu" && name != "cpu") throw Error("--backend must be gpu or cpu.");
            backend = name == "gpu" ? Backend::gpu : Backend::cpu;
          },
          "Where programs run. The default is the GPU if it can be used")
      ->type_name("gpu|cpu");
}

// Does the work, and turns whatever goes wrong into a message and an exit status.
inline int guarded(const std::function<int()>& work) {
  catch_interrupts();
  try {
    return work();
  } catch (const Cancelled&) {
    return exit_interrupted;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", error.what());
    return exit_wrong_call;
  }
}

// As guarded(), once the command line has been parsed.
inline int run_command_line(CLI::App& app, int argc, char** argv,
                            const std::function<int()>& work) {
  return guarded([&] {
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? 0 : exit_wrong_call;
    }
    return work();
  });
}

}  // namespace workbook
