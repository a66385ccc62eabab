#include "symbols.h"

#include <elf.h>

#include <cstdlib>
#include <memory>

namespace workbook {
namespace {

template <class Record>
std::vector<Record> records(std::string_view file, size_t offset, size_t bytes) {
  const std::string_view part = file.substr(offset, bytes);
  std::vector<Record> all(part.size() / sizeof(Record));
  part.copy(reinterpret_cast<char*>(all.data()), all.size() * sizeof(Record));
  return all;
}

// A variable that a program imports is copied into it, and so looks like a definition.
bool is_import(const Elf64_Sym& symbol, const Elf64_Shdr& table) {
  return symbol.st_shndx == SHN_UNDEF ||
         (table.sh_type == SHT_DYNSYM && ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT);
}

}  // namespace

std::vector<Symbol> symbols_of(const fs::path& path) {
  const std::string content = read_file(path);
  const std::string_view file = content;
  const auto header = records<Elf64_Ehdr>(file, 0, sizeof(Elf64_Ehdr)).at(0);
  const auto sections =
      records<Elf64_Shdr>(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
  std::vector<Symbol> symbols;
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_SYMTAB && section.sh_type != SHT_DYNSYM) continue;
    const std::string_view names = file.substr(sections.at(section.sh_link).sh_offset);
    for (const auto& symbol : records<Elf64_Sym>(file, section.sh_offset, section.sh_size)) {
      const std::string_view rest = names.substr(symbol.st_name);
      symbols.push_back({std::string(rest.substr(0, rest.find_first_of({"@\0", 2}))),
                         is_import(symbol, section), ELF64_ST_TYPE(symbol.st_info) == STT_FUNC,
                         ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL});
    }
  }
  return symbols;
}

}  // namespace workbook
