#include "places.h"

#include <filesystem>

#include "config.h"

namespace texsim {

const Places& places() {
  static const Places found = []() -> Places {
    const std::string home = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    if (std::filesystem::exists(home + "/lacking.txt"))
      return {home, home + "/include", home + "/lacking.txt"};
    return {config::build_dir, config::include_dir, config::lacking_names};
  }();
  return found;
}

}  // namespace texsim
