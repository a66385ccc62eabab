// Apart from files.h, since toml++ is slow to compile.
#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include "errors.h"
#include "files.h"

namespace workbook {

// A fault in the file is an Error that names the file and the line.
inline toml::table read_toml(const fs::path& path) {
  try {
    return toml::parse(read_file(path));
  } catch (const toml::parse_error& error) {
    throw Error(fmt::format("{}:{}: {}", shown(path), error.source().begin.line, error.what()));
  }
}

}  // namespace workbook
