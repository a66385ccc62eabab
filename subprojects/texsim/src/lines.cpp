// Reads the program's symbols and its DWARF 4 line table, which texsimcc always asks for.
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "image.h"

namespace texsim {
namespace {

struct Reader {
  const char* at;

  template <class T>
  T fixed() {
    T value;
    std::memcpy(&value, at, sizeof value);
    at += sizeof value;
    return value;
  }
  int64_t number(bool is_signed = false) {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const uint64_t byte = fixed<uint8_t>();
      value |= (byte & 0x7f) << shift;
      if (byte >= 0x80) continue;
      if (is_signed && byte >= 0x40) value |= ~uint64_t{0} << shift << 7;
      return static_cast<int64_t>(value);
    }
  }
  const char* text() {
    const char* start = at;
    at += std::strlen(at) + 1;
    return start;
  }
};

bool mentions(const char* text, std::initializer_list<const char*> parts) {
  for (const char* part : parts) {
    if (std::strstr(text, part)) return true;
  }
  return false;
}

class Lines {
 public:
  Lines() {
    const int descriptor = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    void* file =
        mmap(nullptr, lseek(descriptor, 0, SEEK_END), PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (file != MAP_FAILED) read_sections(static_cast<const char*>(file));
  }

  Site at(uintptr_t offset) const {
    const auto next_function = functions_.upper_bound(offset);
    const auto next_row = rows_.upper_bound(offset);
    if (next_function == functions_.begin() || next_row == rows_.begin()) return {};
    const auto& [start, only_copies] = *std::prev(next_function);
    // Code inlined from a library's header belongs to the user's line before it.
    const auto& [address, site] = *std::prev(next_row);
    return only_copies || address < start ? Site{} : site;
  }

 private:
  void read_sections(const char* file) {
    const auto& header = *reinterpret_cast<const ElfW(Ehdr)*>(file);
    const auto* sections = reinterpret_cast<const ElfW(Shdr)*>(file + header.e_shoff);
    for (int i = 0; i < header.e_shnum; ++i) {
      const auto& section = sections[i];
      Reader in{file + section.sh_offset};
      const char* end = in.at + section.sh_size;
      const std::string_view name = file + sections[header.e_shstrndx].sh_offset + section.sh_name;
      while (name == ".debug_line" && (section.sh_flags & SHF_COMPRESSED) == 0 && in.at < end) {
        const auto bytes = in.fixed<uint32_t>();
        read_unit(in, in.at + bytes);
        in.at += bytes;
      }
      while (section.sh_type == SHT_SYMTAB && in.at < end) {
        const auto symbol = in.fixed<ElfW(Sym)>();
        if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
        // The mangled names of copy and move constructors and assignments.
        functions_[symbol.st_value] =
            mentions(file + sections[section.sh_link].sh_offset + symbol.st_name,
                     {"aSERKS", "aSEOS", "C1ERKS", "C2ERKS", "C1EOS", "C2EOS"});
      }
    }
  }

  // Null for a library's header.
  std::vector<const char*> read_files(Reader& in) {
    std::vector<std::string> folders = {""};
    while (*in.at != 0) folders.push_back(std::string(in.text()) + "/");
    std::vector<const char*> files = {nullptr};
    for (++in.at; *in.at != 0; in.number(), in.number()) {
      const char* name = in.text();
      const char* path = paths_.emplace_back(folders.at(in.number()) + name).c_str();
      const bool is_library = mentions(path, {"/include/texsim/", "/include/c++/", "/usr/include/",
                                              "/include/cccl/", "/cccl/toolkit/", "/include/cuda"});
      files.push_back(is_library ? nullptr : path);
    }
    return files;
  }

  void read_unit(Reader in, const char* end) {
    const auto version = in.fixed<uint16_t>();
    if (version < 2 || version > 4) return;
    const auto header_bytes = in.fixed<uint32_t>();
    const char* program = in.at + header_bytes;
    const uintptr_t step = in.fixed<uint8_t>();
    in.at += version == 4 ? 2 : 1;
    const int line_base = in.fixed<int8_t>();  // NOLINT(bugprone-signed-char-misuse): a number
    const int line_range = in.fixed<uint8_t>();
    const int first_special = in.fixed<uint8_t>();
    const char* operand_counts = in.at - 1;
    in.at += first_special - 1;
    const std::vector<const char*> files = read_files(in);

    enum { extended, copy, advance_pc, advance_line, set_file, const_add_pc = 8, fixed_advance_pc };
    enum { end_sequence = 1, set_address };
    struct {
      uintptr_t address = 0;
      size_t file = 1;
      int64_t line = 1;
    } row;
    for (in.at = program; in.at < end;) {
      const int code = in.fixed<uint8_t>();
      if (code >= first_special) {
        row.address += (code - first_special) / line_range * step;
        row.line += line_base + (code - first_special) % line_range;
      } else if (code == extended) {
        const int64_t bytes = in.number();
        if (*in.at == end_sequence) row = {};
        if (*in.at == set_address) row.address = Reader{in.at + 1}.fixed<uintptr_t>();
        in.at += bytes;
      } else if (code == advance_pc) {
        row.address += in.number() * step;
      } else if (code == advance_line) {
        row.line += in.number(true);
      } else if (code == set_file) {
        row.file = in.number();
      } else if (code == const_add_pc) {
        row.address += (255 - first_special) / line_range * step;
      } else if (code == fixed_advance_pc) {
        row.address += in.fixed<uint16_t>();
      } else {
        for (int i = 0; i < operand_counts[code]; ++i) in.number();
      }
      if ((code >= first_special || code == copy) && row.line != 0 && files.at(row.file))
        rows_[row.address] = {files[row.file], static_cast<int>(row.line)};
    }
  }

  std::map<uintptr_t, bool> functions_;  // Whether each only copies a value for its caller.
  std::map<uintptr_t, Site> rows_;
  std::deque<std::string> paths_;
};

}  // namespace

Site line_at(uintptr_t offset) {
  static const Lines& lines = *new Lines;
  return lines.at(offset);
}

}  // namespace texsim
