#include "publish.h"

#include "errors.h"
#include "text.h"

namespace workbook::book {
namespace {

constexpr const char* manifest = ".book-files";

}  // namespace

void check_destination(const fs::path& folder) {
  if (folder.empty()) throw Error("--out needs the name of a folder.");
  if (!fs::exists(folder) || fs::exists(folder / manifest)) return;
  if (!fs::is_directory(folder)) throw Error(folder.string() + " is not a folder.");
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    throw Error(folder.string() + " holds files that are not the book's. Name a new folder.");
  }
}

void publish(const fs::path& site, const fs::path& folder) {
  check_destination(folder);
  std::vector<std::string> names;
  for (const auto& file : fs::recursive_directory_iterator(site)) {
    if (file.is_regular_file()) names.push_back(file.path().lexically_relative(site));
  }
  if (fs::exists(folder / manifest)) {
    for (const std::string& name : lines_of(read_file(folder / manifest))) {
      const bool within = !contains_match(name, R"(^/|\.\.|^$)");
      if (within) fs::remove(folder / name);
    }
  }
  // The list comes first, so that an interrupted copy can be repeated.
  write_file(folder / manifest, join(names, "\n") + "\n");
  for (const std::string& name : names) write_file(folder / name, read_file(site / name));
}

}  // namespace workbook::book
