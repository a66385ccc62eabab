#include "harness.h"

using namespace harness;

struct View {
  int width, height;
  std::vector<float> pixels;
};

std::vector<float> contact_sheet(const std::vector<View>& views, int side);

namespace {

std::vector<View> random_views(const std::vector<Shape>& shapes) {
  std::vector<View> views;
  views.reserve(shapes.size());
  for (const Shape shape : shapes)
    views.push_back({shape.width, shape.height, random_values<float>(shape.count(), 1, 9)});
  return views;
}

void expect_sheet(const std::string& what, const std::vector<Shape>& shapes, int side) {
  const std::vector<View> views = random_views(shapes);
  std::vector<std::optional<Grid>> grids(views.size());
  double tolerance = 0;
  for (size_t i = 0; i < views.size(); ++i) {
    if (views[i].pixels.empty()) continue;
    tolerance = std::max(tolerance, filter_tolerance(grids[i].emplace(shapes[i], views[i].pixels)));
  }
  const auto stretched = [&](At at) {
    const std::optional<Grid>& view = grids[at.x / side];
    if (!view) return 0.5;
    return sample(
        *view, {},
        {(at.x % side + 0.5) / side * view->shape.width, (at.y + 0.5) / side * view->shape.height});
  };
  expect_result(
      "contact_sheet() of " + what, [&] { return contact_sheet(views, side); },
      {side * static_cast<int>(views.size()), side}, stretched, tolerance);
}

}  // namespace

TEST_CASE("each view comes from its own texture") {
  expect_sheet("two views", {{4, 3}, {2, 5}}, 3);
  expect_sheet("six views", shapes_2d(), 19);
}

TEST_CASE("a missing view is grey, and the others keep their places") {
  expect_sheet("three views, with the second missing", {{4, 3}, {0, 0}, {2, 5}}, 2);
  expect_sheet("views of 5x0, 3x2 and 0x4", {{5, 0}, {3, 2}, {0, 4}}, 2);
  expect_sheet("one view, which is missing", {{0, 0}}, 4);
}

TEST_CASE("the views are read through textures, and all is released") {
  const std::vector<View> views = random_views({{4, 3}, {0, 0}, {5, 4}});
  const auto drawing = [&](const auto& input) {
    return contact_sheet({views[0], views[1], {5, 4, input}}, 8);
  };
  expect_texture_use("contact_sheet()", views[2].pixels, drawing);
  expect_no_leaks("contact_sheet()", views[2].pixels, drawing);
}

TEST_CASE("many views, and large ones") {
  require_earlier_checks();
  expect_sheet("1,100 views", std::vector<Shape>(1100, {2, 1}), 2);
  expect_sheet("two large views", {wide_and_tall[0], wide_and_tall[1]}, 5);
}
