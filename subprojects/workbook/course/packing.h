// Reads and writes archives. A name from within one never becomes a path on this machine.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "files.h"

namespace workbook::course {

// A file or a folder, by the name that its student knows.
struct Item {
  std::string name;
  fs::path path{};        // where it lies; empty for what was not worth unpacking
  std::string problem{};  // why it cannot be read, to follow its name in a sentence
};

inline constexpr const char* is_a_link = "is a symbolic link, and those are not followed";
inline constexpr const char* is_too_large = "is larger than the limit of 1 MiB";

// What one submission, or one download of a whole class, may take. To exceed it is BadSources.
struct Allowance {
  size_t most_entries = 50'000, most_bytes = size_t{1} << 30;
  size_t entries = 0, bytes = 0;

  void spend(size_t more_entries, size_t more_bytes);
};

// Its files. Sources and archives are unpacked into `folder`, under numbers, unless that is empty.
// Damage is BadSources.
std::vector<Item> unpack(const Item& archive, const fs::path& folder, Allowance& allowance);

// A file that starts with #! is executable.
void write_zip(const fs::path& path, const std::map<std::string, std::string>& files);

}  // namespace workbook::course
