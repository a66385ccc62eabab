#include "revision.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <map>
#include <set>
#include <tuple>

#include "text.h"

namespace workbook {
namespace {

// From a path within the checkout to the fingerprint of its content.
using Contents = std::map<std::string, std::string>;

void add(Contents& contents, const fs::path& place) {
  static const std::set<fs::path> kinds = {".build", ".cpp", ".h", ".in", ".sh", ".toml", ".txt"};
  if (fs::is_directory(place)) {
    for (const auto& entry : fs::directory_iterator(place)) {
      const std::string name = entry.path().filename();
      if (name != "tests" && !name.starts_with('.')) add(contents, entry);
    }
  } else if (kinds.contains(place.extension())) {
    contents[shown(place)] = fingerprint(read_file(place));
  }
}

Contents shared_contents() {
  Contents contents;
  for (const fs::path& folder : paths::judged_by) add(contents, root() / folder);
  return contents;
}

void add(Contents& contents, const Chapter& chapter) {
  add(contents, chapter.checks() / "check.cpp");
  add(contents, chapter.facts());
}

std::string listing(const Contents& contents) {
  std::string text;
  for (const auto& [name, hash] : contents) text.append(hash).append(" ").append(name) += "\n";
  return text;
}

// Writing a file sets both of its times. Putting one back sets only the second.
bool was_put_back(const fs::path& file) {
  struct stat times{};
  stat(file.c_str(), &times);
  return std::tie(times.st_mtim.tv_sec, times.st_mtim.tv_nsec) <
         std::tie(times.st_ctim.tv_sec, times.st_ctim.tv_nsec);
}

}  // namespace

std::string judge_revision(const Chapter& chapter) {
  static const std::string shared = listing(shared_contents());
  Contents own;
  add(own, chapter);
  return fingerprint(shared + listing(own));
}

bool touch_restored_files() {
  Contents now = shared_contents();
  for (const Chapter& chapter : chapters()) add(now, chapter);
  const fs::path memory = build_dir() / "sources.txt";
  const std::string before = fs::exists(memory) ? read_file(memory) : "";
  if (before == listing(now)) return false;
  bool touched = false;
  for (const auto& file : now) {
    const fs::path path = root() / file.first;
    if (before.empty() || before.find(listing({file})) != std::string::npos) continue;
    if (was_put_back(path)) touched |= utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0;
  }
  write_file(memory, listing(now));
  return touched;
}

}  // namespace workbook
