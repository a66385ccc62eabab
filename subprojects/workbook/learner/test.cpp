#include <fmt/format.h>

#include "build.h"
#include "commands.h"

namespace workbook {

int test_command(const Options& options) {
  const Backend backend = choose_backend(options.backend);
  // Built here, under the lock, and not by `meson test`.
  prepare(backend, find_chapters({}));
  build({"meson-test-prereq"});

  fmt::print("Testing with {}. A chapter that is still to do shows as SKIP.\n\n",
             describe(backend));
  Command meson{.words = {"meson", "test", "--no-rebuild", "--print-errorlogs"},
                .directory = build_dir(),
                .environment = {"WORKBOOK_BACKEND=" + to_string(backend)}};
  meson.words.insert(meson.words.end(), options.arguments.begin(), options.arguments.end());
  const int status = run_attached(meson);
  throw_if_interrupted();
  return status == 0 ? exit_solved : exit_not_solved;
}

}  // namespace workbook
