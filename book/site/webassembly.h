// The live figures, compiled for the browser.
#pragma once

#include <optional>
#include <string>

namespace workbook::book {

// A script that holds the module, so that a site opened from the disk needs no request for it.
// Nothing if this machine lacks Clang or its WebAssembly linker.
std::optional<std::string> live_module_script();

}  // namespace workbook::book
