#include "system.h"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace texsim {

void fail(const std::string& what, int error) {
  throw std::system_error(error, std::generic_category(), what);
}

std::string read_file(const std::string& path) {
  std::string text(std::filesystem::file_size(path), '\0');
  if (!std::ifstream(path).read(text.data(), std::ssize(text))) fail("cannot read " + path);
  return text;
}

void write_file(const std::string& path, const std::string& text) {
  if (!std::ofstream(path).write(text.data(), std::ssize(text)).flush())
    fail("cannot write " + path);
}

TemporaryDirectory::TemporaryDirectory()
    : path_(std::filesystem::temp_directory_path() / "texsimcc-XXXXXX") {
  if (!mkdtemp(path_.data())) fail("cannot create " + path_);
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace texsim
