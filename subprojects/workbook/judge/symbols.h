// The symbols of an object file or a program.
#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "files.h"

namespace workbook {

struct Symbol {
  std::string name;  // as the linker knows it, with no version
  bool imported, is_function, is_global;
};

// Empty for a file whose symbols cannot be read.
std::vector<Symbol> symbols_of(const fs::path& file);

inline std::string demangled(const std::string& name) {
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : name;
}

}  // namespace workbook
