#include "packing.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <ctime>
#include <fstream>
#include <memory>
#include <utility>

#include "names.h"
#include "process.h"
#include "sources.h"
#include "text.h"

namespace workbook::course {
namespace {

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

// libarchive gives names in the encoding of the thread's locale, and the C locale has no accents.
class InUtf8 {
 public:
  InUtf8() = default;
  ~InUtf8() { uselocale(before_); }
  InUtf8(const InUtf8&) = delete;
  InUtf8& operator=(const InUtf8&) = delete;

 private:
  static inline const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before_ = uselocale(utf8);
};

std::string reason(const Archive& file) {
  const char* text = archive_error_string(file.get());
  return text != nullptr ? text : "it is damaged";
}

Item next_item(const char* name) {
  std::string path = name != nullptr ? name : "?";
  std::ranges::replace(path, '\\', '/');
  Item item;
  for (const fs::path& part : fs::path(path).relative_path()) {
    if (part == "..") {
      item.problem = "has a path that leaves the archive";
    } else if (part != "." && !part.empty()) {
      item.name += (item.name.empty() ? "" : "/") + part.string();
    }
  }
  return item;
}

// The size in an entry's header may be absent or false, so the bytes are counted as they come.
void save_data(const Archive& file, Item& item, size_t declared, Allowance& allowance) {
  std::ofstream out(item.path, std::ios::binary);
  std::vector<char> block(size_t{1} << 16);
  size_t size = 0;
  while (const la_ssize_t count = archive_read_data(file.get(), block.data(), block.size())) {
    if (count < 0) {
      item.problem = "cannot be unpacked: " + reason(file);
      break;
    }
    size += count;
    if (size > declared) allowance.spend(0, size - std::exchange(declared, size));
    out.write(block.data(), count);
  }
  out.close();
  if (!out) throw Error(fmt::format("Cannot unpack into {}. Is the disk full?", shown(item.path)));
}

}  // namespace

void Allowance::spend(size_t more_entries, size_t more_bytes) {
  entries += more_entries;
  bytes += std::min(more_bytes, most_bytes + 1);
  if (entries > most_entries) {
    throw BadSources(fmt::format("It has more than the limit of {} files.", most_entries));
  }
  if (bytes > most_bytes) {
    throw BadSources(fmt::format("It unpacks to more than the limit of {} MiB.", most_bytes >> 20));
  }
}

std::vector<Item> unpack(const Item& archive, const fs::path& folder, Allowance& allowance) {
  const Archive file(archive_read_new(), archive_read_free);
  // Not all that libarchive knows: for some kinds it would start other programs.
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd,
                             archive_read_support_format_tar, archive_read_support_format_zip,
                             archive_read_support_format_7zip}) {
    support(file.get());
  }
  const auto refuse = [&] {
    throw BadSources(fmt::format("{} cannot be opened as a zip, tar or 7z archive: {}.",
                                 archive.name, reason(file)));
  };
  if (archive_read_open_filename(file.get(), archive.path.c_str(), 1 << 16) != ARCHIVE_OK) refuse();

  std::vector<Item> items;
  for (;;) {
    throw_if_interrupted();
    archive_entry* entry = nullptr;
    Item item, original;
    {
      const InUtf8 locale;
      const int result = archive_read_next_header(file.get(), &entry);
      if (result == ARCHIVE_EOF) return items;
      if (result != ARCHIVE_OK && result != ARCHIVE_WARN) refuse();
      item = next_item(archive_entry_pathname(entry));
      if (const char* name = archive_entry_hardlink(entry)) original = next_item(name);
    }
    const auto size = static_cast<size_t>(archive_entry_size(entry));
    allowance.spend(1, size);
    if (archive_entry_filetype(entry) == AE_IFDIR || item.name.empty()) continue;
    const std::string leaf = fs::path(item.name).filename();
    if (!original.name.empty()) {
      // tar stores a file that it meets twice as a link to the first.
      const auto first = std::ranges::find(items, original.name, &Item::name);
      item = first != items.end() ? Item{item.name, first->path, first->problem}
                                  : Item{item.name, {}, is_a_link};
    } else if (archive_entry_filetype(entry) != AE_IFREG) {
      item.problem =
          archive_entry_filetype(entry) == AE_IFLNK ? is_a_link : "is not an ordinary file";
    } else if (!folder.empty() && (is_archive(leaf) || is_source(plain_name(leaf)))) {
      if (size > most_source_bytes && !is_archive(leaf)) item.problem = is_too_large;
      if (item.problem.empty()) {
        item.path = folder / std::to_string(allowance.entries);
        save_data(file, item, size, allowance);
      }
    }
    items.push_back(std::move(item));
  }
}

void write_zip(const fs::path& path, const std::map<std::string, std::string>& files) {
  std::string bytes;
  const Archive zip(archive_write_new(), archive_write_free);
  const InUtf8 locale;
  const auto check = [&](la_ssize_t result) {
    if (result < 0) throw Error(fmt::format("Cannot make {}: {}.", path.string(), reason(zip)));
  };
  const auto append = [](archive*, void* to, const void* data, size_t size) -> la_ssize_t {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  check(archive_write_set_format_zip(zip.get()));
  check(archive_write_set_bytes_in_last_block(zip.get(), 1));
  check(archive_write_open(zip.get(), &bytes, nullptr, append, nullptr));
  // A zip file's times have no zone, and Ninja never settles on a file from the future.
  const std::time_t two_days_ago = std::time(nullptr) - 48 * 3600;
  for (const auto& [name, content] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (content.starts_with("#!") ? 0755 : 0644));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
    archive_entry_set_mtime(entry.get(), two_days_ago, 0);
    check(archive_write_header(zip.get(), entry.get()));
    check(archive_write_data(zip.get(), content.data(), content.size()));
  }
  check(archive_write_close(zip.get()));
  write_file(path, bytes);
}

}  // namespace workbook::course
