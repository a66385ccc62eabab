#include "mounts.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <sstream>

#include "config.h"
#include "process.h"

namespace workbook::course {
namespace {

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

// The folders outside the checkout that a compiler or a program may need, outermost first.
std::set<fs::path> installations(Backend backend) {
  std::vector<fs::path> folders = {"/usr",
                                   "/bin",
                                   "/lib",
                                   "/lib64",
                                   "/etc/alternatives",
                                   "/etc/ld.so.cache",
                                   "/etc/ld.so.conf",
                                   "/etc/ld.so.conf.d",
                                   config::png_include_dir,
                                   config::png_library_dir};
  const auto add_prefix_of = [&](const fs::path& program) {
    for (const fs::path& path : {program, fs::weakly_canonical(program)}) {
      folders.push_back(path.parent_path().parent_path());
    }
  };
  add_prefix_of(config::host_compiler_path);
  // texsim asks nvcc too, or else Clang, whether a program is CUDA.
  if (const auto clang = find_program("clang++")) add_prefix_of(*clang);
  if (*config::nvcc != '\0') {
    add_prefix_of(config::nvcc);
    folders.insert(folders.end(),
                   {fs::path(config::cuda_binary_dir).parent_path(), config::cuda_library_dir});
  }
  if (backend == Backend::gpu) folders.emplace_back("/sys");
  const char* libraries = std::getenv("LD_LIBRARY_PATH");
  std::istringstream list(libraries != nullptr ? libraries : "");
  for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);

  std::set<fs::path> present;
  for (const fs::path& folder : folders) {
    std::error_code absent;
    const fs::path real = fs::canonical(folder, absent);
    if (absent || !folder.is_absolute() || real == "/") continue;
    present.insert({(folder / "").lexically_normal().parent_path(), real});
  }
  return present;
}

}  // namespace

Mounts toolchain_mounts(Backend backend, const std::vector<fs::path>& secrets) {
  // Paths sort with a folder before its contents, which is the order to mount them in.
  std::map<fs::path, bool> visible;
  const auto is_visible = [&](const fs::path& path) {
    for (fs::path above = path; above != "/"; above = above.parent_path()) {
      if (visible.contains(above)) return visible.at(above);
    }
    return false;
  };
  const auto expose = [&](const fs::path& folder) {
    if (is_visible(folder)) return;
    visible[folder] = true;
    const fs::path real = fs::canonical(folder);
    for (const fs::path& secret : secrets) {
      if (!is_within(secret, real) || !fs::is_directory(secret)) continue;
      visible[secret == real ? folder : folder / secret.lexically_relative(real)] = false;
    }
  };
  std::ranges::for_each(installations(backend), expose);
  expose(root() / paths::texsim_headers);
  expose(root() / paths::texsim_driver);  // texsimcc reads a list there when a build fails
  expose((build_dir() / built::texsimcc).parent_path());
  for (const Backend each : {backend, Backend::cpu})
    expose(build_dir() / built::harness(to_string(each)));

  Mounts mounts;
  Words& words = mounts.options;
  for (const auto& [path, shows] : visible) {
    if (shows) {
      words.insert(words.end(), {"--ro-bind", path, path});
    } else {
      words.insert(words.end(), {"--tmpfs", path});
      mounts.covers.push_back(path);
    }
  }
  return mounts;
}

}  // namespace workbook::course
