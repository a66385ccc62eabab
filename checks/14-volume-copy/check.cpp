#include <algorithm>
#include <numeric>

#include "harness.h"

using namespace harness;

std::vector<float> project(const std::vector<float>& scan, int3 size, int3 corner, int3 box);

namespace {

struct Cut {
  Shape size;
  At corner;
  Shape box;
  std::vector<float> scan = random_values<float>(size.count(), 100, 999);

  std::vector<float> operator()() const {
    return project(scan, {size.width, size.height, size.depth}, {corner.x, corner.y, corner.z},
                   {box.width, box.height, box.depth});
  }
};

void expect_projection(const Cut& cut) {
  const At corner = cut.corner;
  // The projection, had the copy started in `column` and taken slices to be `rows` high.
  const auto read_from = [&](int column, int rows) {
    return [&, column, rows](At at) {
      const Shape layout{cut.size.width, rows};
      float most = 0;
      for (int z = 0; z < cut.box.depth; ++z) {
        const size_t i = layout.index({column + at.x, corner.y + at.y, corner.z + z});
        if (i < cut.scan.size()) most = std::max(most, cut.scan[i]);
      }
      return most;
    };
  };
  const std::string too_far_right = "The box was read from too far to the right.";
  const std::string too_early = "The slices drift: each starts a few rows too soon after the last.";
  expect_result(fmt::format("project() on the {} box at ({}, {}, {}) of a {} scan",
                            to_string(cut.box), corner.x, corner.y, corner.z, to_string(cut.size)),
                cut, {cut.box.width, cut.box.height}, read_from(corner.x, cut.size.height), 0,
                {{"too-far-right", too_far_right, read_from(4 * corner.x, cut.size.height)},
                 {"slices-drift", too_early, read_from(corner.x, cut.box.height)},
                 {"too-far-right-and-drift", too_far_right + "\n" + too_early,
                  read_from(4 * corner.x, cut.box.height)}});
}

}  // namespace

TEST_CASE("a box anywhere in the scan") {
  expect_projection({{9, 5, 3}, {1, 0, 0}, {4, 3, 3}});
  expect_projection({{7, 6, 5}, {1, 2, 3}, {5, 3, 2}});
  expect_projection({{7, 6, 5}, {6, 5, 4}, {1, 1, 1}});
  expect_projection({{3, 2, 2}, {1, 0, 1}, {2, 2, 1}, random_values<float>(12, 0, 1e-9)});
  for (const Shape box : shapes_3d()) {
    const auto margin = random_values<int>(6, 0, 5);
    expect_projection({box, {}, box});
    expect_projection({{margin[0] + box.width + margin[3], margin[1] + box.height + margin[4],
                        margin[2] + box.depth + margin[5]},
                       {margin[0], margin[1], margin[2]},
                       box});
  }
}

TEST_CASE("the box alone is uploaded, it is read through a texture, and all is released") {
  const Cut cut{{101, 40, 12}, {2, 3, 1}, {6, 4, 5}};
  const size_t box_bytes = cut.box.count() * sizeof(float);
  const auto expect_at_most = [&](size_t limit, const char* code, const char* thing, size_t bytes) {
    if (bytes <= limit) return pass();
    fail(code, fmt::format("project() makes {} of {} bytes for a box of {}.\n"
                           "Upload only the box: a real scan may not fit on the card.",
                           thing, bytes, box_bytes));
  };
  for (const ArrayObject& object : array_objects_of("project()", cut)) {
    expect_at_most(box_bytes, "array-too-large", "an array", object.array.bytes());
  }
  // Room for the box with each of its rows padded to a pitch, but not for its slices of the scan.
  const size_t buffer_limit = cut.scan.size() * sizeof(float) / 4;
  for (const Call& call : calls_of("project()", cut)) {
    if (call.kind != CallKind::allocate || call.memory.kind != MemoryKind::device) continue;
    expect_at_most(buffer_limit, "buffer-too-large", "a device buffer", call.memory.bytes);
  }
  const Cut small{{8, 6, 4}, {1, 1, 1}, {6, 4, 3}};
  expect_texture_use("project()", small.scan, [&](const auto& input) {
    return Cut{small.size, small.corner, small.box, input}();
  });
  expect_no_leaks("project()", cut);
}

TEST_CASE("boxes as long as an array can be, and far into a scan that is longer") {
  require_earlier_checks();
  const cudaDeviceProp limits = card();
  const int* most = limits.maxTexture3D;
  for (Cut cut : {Cut{{most[0] + 1, 1, 2}, {1, 0, 0}, {most[0], 1, 2}},
                  Cut{{1, most[1] + 1, 2}, {0, 1, 0}, {1, most[1], 2}},
                  Cut{{2, 1, most[2] + 1}, {0, 0, 1}, {2, 1, most[2]}},
                  Cut{{past_16_bits, 1, 2}, {past_16_bits - 3, 0, 0}, {3, 1, 2}},
                  Cut{{1, 2, past_16_bits}, {0, 1, past_16_bits - 3}, {1, 1, 3}}}) {
    std::iota(cut.scan.begin(), cut.scan.end(), 0.0f);  // the last slice is the brightest
    expect_projection(cut);
  }
}
