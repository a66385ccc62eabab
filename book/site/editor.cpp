#include "editor.h"

#include <fmt/format.h>

#include "build.h"
#include "config.h"
#include "errors.h"
#include "process.h"

namespace workbook::book {

std::string build_editor() {
  if (!fs::exists(build_dir() / built::lab_compiler)) {
    fmt::print(stderr,
               "Note: The book has no editor. That needs Emscripten, which this command installs "
               "where there is conda or micromamba.\n");
    return "";
  }
  build({built::wrap_options});
  if (!fs::exists(build_dir() / built::lab_release))
    fmt::print(stderr, "Building the editor. The first time takes a few minutes.\n");
  const Outcome made =
      run({.words = {"sh", config::source_root / paths::lab / "build.sh", fs::absolute(root())}});
  if (!made.ok())
    throw Error("The editor did not build. --no-editor leaves it out.\n" + made.output);
  return fmt::format("globalThis.lab = {};\n", read_file(build_dir() / built::lab_release));
}

void remove_editor() {
  for (const fs::path& packed : paths::packed_lab) fs::remove_all(root() / packed);
}

}  // namespace workbook::book
