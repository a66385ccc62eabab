#include <fmt/format.h>

#include "commands.h"
#include "errors.h"
#include "text.h"

namespace workbook {

int new_command(const Options& options) {
  const fs::path file = options.files.at(0);
  if (file.extension() != ".cu") throw Error("The file's name has to end in .cu.");
  if (fs::exists(fs::symlink_status(file)))
    throw Error(file.string() + " exists, and was not touched.");
  write_file(fs::absolute(file), read_file(root() / paths::new_program));
  fmt::print("Wrote {}. ./workbook run runs it, and plain nvcc builds it.\n",
             printable(file.string()));
  return 0;
}

}  // namespace workbook
