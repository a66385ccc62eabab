#include "files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "config.h"
#include "errors.h"

namespace workbook {
namespace {

[[noreturn]] void cannot(const char* verb, const fs::path& path) {
  throw Error(fmt::format("Cannot {} {}: {}.", verb, shown(path), std::strerror(errno)));
}

}  // namespace

namespace {

fs::path& chosen_root() {
  static fs::path path = config::source_root;
  return path;
}

}  // namespace

const fs::path& root() { return chosen_root(); }
void use_root(const std::string& copy) { chosen_root() = copy; }

const fs::path& build_dir() {
  static const fs::path path = config::build_root;
  return path;
}

std::string shown(const fs::path& path) {
  const fs::path relative = path.lexically_relative(root());
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) cannot("read", path);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

void write_file(const fs::path& path, std::string_view content) {
  const fs::path folder = fs::absolute(path).parent_path();
  fs::create_directories(folder);
  const fs::path draft = folder / fmt::format(".draft-{}", gettid());
  std::ofstream file(draft, std::ios::binary);
  file << content;
  file.close();
  if (!file) {
    const int reason = errno;
    unlink(draft.c_str());
    errno = reason;
    cannot("write", path);
  }
  fs::rename(draft, path);
}

WorkDir::WorkDir() {
  fs::create_directories(build_dir() / "work");
  std::string name = build_dir() / "work" / "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) cannot("make", name);
  path_ = name;
}

WorkDir::~WorkDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace workbook
