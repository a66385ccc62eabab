#include "compiler.h"

#include <fmt/format.h>

#include "config.h"

namespace workbook {

std::vector<std::string> compiler_command(const Compilation& compilation) {
  std::vector<std::string> words;
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  const auto add_library_dir = [&](const std::string& folder) {
    add({"-L" + folder, "-Xlinker", "-rpath=" + folder});
  };
  if (compilation.backend == Backend::gpu) {
    // The shared runtime, because the harness has to use the same one as the program.
    add({config::nvcc, fmt::format("-arch=sm_{}", gpu().architecture), "-cudart=shared",
         "-Wno-deprecated-gpu-targets"});
    add_library_dir(config::cuda_library_dir);
    if (!compilation.rdc) add({"--no-device-link"});
  } else {
    add({build_dir() / built::texsimcc});
  }
  add({"-std=c++17", "--extended-lambda"});
  // An uninitialised variable gets the same garbage in every run, so that no verdict rests on luck.
  add({"-Xcompiler", "-ftrivial-auto-var-init=pattern"});
  // So that host code cannot index past the end of a vector unseen.
  if (compilation.backend == Backend::cpu) add({"-Xcompiler", "-D_GLIBCXX_ASSERTIONS"});
  if (compilation.debug) add({"-g", "-G"});
  if (compilation.rdc) add({"-rdc=true"});
  add({"-I" + compilation.common.string(), std::string("-I") + config::png_include_dir});
  words.insert(words.end(), compilation.options.begin(), compilation.options.end());
  words.insert(words.end(), compilation.units.begin(), compilation.units.end());
  add_library_dir(config::png_library_dir);
  add({"-lpng", "-o", compilation.program});
  for (const std::string& option : compilation.for_linker) add({"-Xlinker", option});
  return words;
}

}  // namespace workbook
