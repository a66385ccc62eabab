// The readers with which a project takes a learner's own file.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <random>

#include "../../../chapters/common/picture.h"
#include "../../../chapters/common/scan.h"

namespace {

struct File {
  std::string path = std::filesystem::temp_directory_path() / fmt::format("my café {}", getpid());

  explicit File(const std::string& bytes) { std::ofstream(path, std::ios::binary) << bytes; }
  ~File() { std::remove(path.c_str()); }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
};

std::string npy(const std::string& shape, const std::vector<float>& values,
                const char* type = "<f4", const char* fortran = "False") {
  const std::string header = fmt::format(
      "{:117}\n",
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}", type, fortran, shape));
  return std::string("\x93NUMPY\x01\0\x76\0", 10) + header +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
}

template <class Read>
std::string refusal(const Read& read, const std::string& bytes) try {
  read(File(bytes).path);
  return "";
} catch (const std::runtime_error& error) {
  return error.what();
}

}  // namespace

TEST_CASE("a .npy file comes back as it was saved, and a damaged one is refused or harmless") {
  std::mt19937 engine(3);  // NOLINT(bugprone-random-generator-seed): a failure has to repeat
  for (int round = 0; round < 300; ++round) {
    const Scan saved = phantom(1 + engine() % 12, 1 + engine() % 5, 1 + engine() % 4);
    std::string bytes =
        npy(fmt::format("{}, {}, {}", saved.depth, saved.height, saved.width), saved.voxels);
    const Scan scan = read_npy(File(bytes).path);
    REQUIRE(std::tie(scan.width, scan.height, scan.depth, scan.voxels) ==
            std::tie(saved.width, saved.height, saved.depth, saved.voxels));
    REQUIRE(refusal(read_npy, bytes.substr(0, engine() % bytes.size())).starts_with("Cannot read"));
    bytes[engine() % 128] = static_cast<char>(engine());
    REQUIRE_NOTHROW(refusal(read_npy, bytes));
  }
}

TEST_CASE("each kind of wrong file gets its own reason") {
  const std::vector<float> eight(8);
  const std::pair<std::string, const char*> files[] = {
      {npy("2, 4", eight), "three dimensions"},
      {npy("1, 2, 2, 2", eight), "three dimensions"},
      {npy("0, 2, 2", eight), "from 1 to 1024"},
      {npy("1024, 1024, 1024", eight), "cut short"},
      {npy("1, 2, 2", eight, "<f8"), "'float32'"},
      {npy("2, 2, 2", eight, "<f4", "True"), "contiguous"},
      {"a text file", "not a .npy"}};
  for (const auto& file : files)
    CHECK(refusal(read_npy, file.first).find(file.second) != std::string::npos);
  CHECK(refusal(read_png, "a text file").find("as a PNG") != std::string::npos);
}

TEST_CASE("a grey PNG is read as colour, and one that is too wide is refused") {
  const File file("");
  write_png(file.path.c_str(), {0, 1}, 2, 1);
  CHECK(read_png(file.path).rgb == std::vector<unsigned char>{0, 0, 0, 255, 255, 255});
  write_png(file.path.c_str(), std::vector<float>(8193), 8193, 1);
  CHECK_THROWS_AS(read_png(file.path), std::runtime_error);
}
