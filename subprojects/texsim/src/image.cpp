#include "image.h"

#include <execinfo.h>
#include <link.h>

#include <vector>

namespace texsim {
namespace {

struct Image {
  uintptr_t base = 0;
  std::vector<Range> constants, code;
};

Range segment_of(const dl_phdr_info& file, const ElfW(Phdr) & header) {
  Range range;
  range.start = file.dlpi_addr + header.p_vaddr;
  range.bytes = header.p_memsz;
  return range;
}

// The program comes first, and then its libraries.
Image read_image() {
  Image image;
  dl_iterate_phdr(
      [](dl_phdr_info* file, size_t, void* result) {
        auto& found = *static_cast<Image*>(result);
        if (found.code.empty()) found.base = file->dlpi_addr;
        for (int i = 0; i < file->dlpi_phnum; ++i) {
          const auto& header = file->dlpi_phdr[i];
          const bool is_loaded = header.p_type == PT_LOAD;
          if (is_loaded && (header.p_flags & PF_X) != 0)
            found.code.push_back(segment_of(*file, header));
          if (header.p_type == PT_GNU_RELRO || (is_loaded && (header.p_flags & PF_W) == 0))
            found.constants.push_back(segment_of(*file, header));
        }
        return 0;
      },
      &image);
  return image;
}

const Image& image() {
  static const Image& instance = *new Image(read_image());
  return instance;
}

Range range_at(const std::vector<Range>& ranges, const void* address) {
  for (const Range& range : ranges) {
    if (range.contains(address)) return range;
  }
  return {};
}

}  // namespace

Range constants_at(const void* address) { return range_at(image().constants, address); }
bool is_code(const void* address) { return range_at(image().code, address).bytes != 0; }

Range thread_locals_at(const void* address) {
  std::vector<Range> blocks;
  dl_iterate_phdr(
      [](dl_phdr_info* file, size_t, void* result) {
        for (int i = 0; file->dlpi_tls_data && i < file->dlpi_phnum; ++i) {
          if (file->dlpi_phdr[i].p_type == PT_TLS)
            static_cast<std::vector<Range>*>(result)->emplace_back(file->dlpi_tls_data,
                                                                   file->dlpi_phdr[i].p_memsz);
        }
        return 0;
      },
      &blocks);
  return range_at(blocks, address);
}

// texsimcc keeps frame pointers, and the libraries that call the program need not.
__attribute__((no_sanitize("address"))) Trace::Trace(Caller caller) {
  constexpr size_t largest_frame = 512 << 10;
  const void* inner = __builtin_frame_address(0);
  for (const void*& address : returns_) {
    if (!image().code[0].contains(caller.return_address)) return;
    address = caller.return_address;
    const auto* frame = static_cast<const void*>(caller.frame);
    if (!Range(inner, largest_frame).contains(frame)) return;
    inner = frame;
    caller = {caller.frame[1], static_cast<const void* const*>(caller.frame[0])};
  }
}

Site site_of_caller() {
  void* returns[64];
  const int count = backtrace(returns, std::size(returns));
  for (int i = 0; i < count; ++i) {
    if (!image().code[0].contains(returns[i])) continue;
    const Site site = line_at(reinterpret_cast<uintptr_t>(returns[i]) - 1 - image().base);
    if (site.file) return site;
  }
  return {};
}

Site Trace::site(Site otherwise) const {
  for (const void* address : returns_) {
    if (!address) break;
    const Site site = line_at(reinterpret_cast<uintptr_t>(address) - 1 - image().base);
    if (site.file) return site;
  }
  return otherwise;
}

}  // namespace texsim
