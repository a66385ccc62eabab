#include "symbols.h"

#include <cxxabi.h>
#include <elf.h>

#include <cstdlib>
#include <memory>
#include <set>
#include <vector>

#include "config.h"
#include "text.h"

namespace workbook {
namespace {

template <class Record>
std::vector<Record> records(std::string_view file, size_t offset, size_t bytes) {
  const std::string_view part = file.substr(offset, bytes);
  std::vector<Record> all(part.size() / sizeof(Record));
  part.copy(reinterpret_cast<char*>(all.data()), all.size() * sizeof(Record));
  return all;
}

std::string demangled(const std::string& name) {
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : name;
}

// The linker renames every use of these, so one that keeps its name has been reached another way.
std::set<std::string> watched_functions() {
  const auto names =
      lines_of(replace_matches(read_file(build_dir() / built::wrap_options), "^--wrap=", ""));
  return {names.begin(), names.end()};
}

// A variable that a program imports is copied into it, and so looks like a definition.
bool is_import(const Elf64_Sym& symbol, const Elf64_Shdr& table) {
  return symbol.st_shndx == SHN_UNDEF ||
         (table.sh_type == SHT_DYNSYM && ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT);
}

// The checks' own C++ names, and the ways to look any name up while running.
bool is_off_limits(const std::string& name) {
  const bool theirs = name.find("7harness") != std::string::npos ||
                      name.find("doctest") != std::string::npos ||
                      name.find("set_finding") != std::string::npos;
  return theirs || name == "dlsym" || name == "dlvsym" || name == "dlopen" || name == "dlmopen";
}

}  // namespace

std::string meddling(const fs::path& program) {
  static const std::set<std::string> watched = watched_functions();
  const std::string content = read_file(program);
  const std::string_view file = content;
  const auto header = records<Elf64_Ehdr>(file, 0, sizeof(Elf64_Ehdr)).at(0);
  const auto sections =
      records<Elf64_Shdr>(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
  constexpr const char* too_early = "runs code before the checks have started";
  if (sections.empty()) return "has more sections than can be inspected";
  for (const Elf64_Shdr& section : sections) {
    // A sanitizer starts itself this way.
    if (section.sh_type == SHT_PREINIT_ARRAY && !config::sanitized) return too_early;
    if (section.sh_type != SHT_SYMTAB && section.sh_type != SHT_DYNSYM) continue;
    const std::string_view names = file.substr(sections.at(section.sh_link).sh_offset);
    for (const auto& symbol : records<Elf64_Sym>(file, section.sh_offset, section.sh_size)) {
      const std::string_view rest = names.substr(symbol.st_name);
      const std::string name(rest.substr(0, rest.find('\0')));
      const bool imported = is_import(symbol, section);
      if (watched.contains(name)) return (imported ? "uses __real_" : "defines ") + name;
      if (imported && is_off_limits(name)) return "uses " + demangled(name);
      if (!imported && name.starts_with("__wrap_")) return "defines " + name;
      if (!imported && ELF64_ST_TYPE(symbol.st_info) == STT_GNU_IFUNC) return too_early;
    }
  }
  return "";
}

}  // namespace workbook
