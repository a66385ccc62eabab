// A program's source files, held in memory. A verdict is about one such snapshot, so a save in the
// middle of a check cannot mix two versions.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "errors.h"
#include "files.h"

namespace workbook {

// From a path within the program's folder to its text, with no CRLF and no byte-order mark.
using Sources = std::map<std::string, std::string>;

// The folder holds something that cannot be checked. That is the learner's to mend.
struct BadSources : Error {
  using Error::Error;
};

inline constexpr size_t most_source_files = 100, most_source_bytes = size_t{1} << 20;

bool is_unit(const fs::path& name);    // it is compiled
bool is_source(const fs::path& name);  // it is compiled or included

// A file's bytes as Sources holds them. Throws BadSources, which calls it `name`.
std::string source_text(const std::string& name, std::string bytes);

// C++ and CUDA files at any depth, hidden ones aside. A missing folder has none.
Sources read_sources(const fs::path& folder);
void write_sources(const Sources& sources, const fs::path& folder);

std::string fingerprint(const Sources& sources);

// The files to compile. A spare copy of the program that the learner keeps beside it is left out.
std::vector<std::string> translation_units(const Sources& sources, const Sources& starter);

// Whether a "// Build" line asks for relocatable device code.
bool wants_rdc(const Sources& sources);

// Whether it calls the driver API, and so has to be linked with the driver.
bool uses_driver(const Sources& sources);

// nvcc hands file names to a shell, which would expand these.
void refuse_shell_characters(const std::string& file_name);

}  // namespace workbook
