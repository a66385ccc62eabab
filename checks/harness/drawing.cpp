#include <png.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "comparison.h"

namespace harness {
namespace {

using Colour = std::array<unsigned char, 3>;

constexpr int panel_side = 320;
constexpr int longest_side = 1024;
constexpr int gap = 8;
constexpr Colour paper{255, 255, 255}, ink{40, 70, 130}, red{220, 30, 30}, pale{232, 232, 232};

std::string encode(const std::vector<Colour>& pixels, int width, int height) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  image.format = PNG_FORMAT_RGB;
  image.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr)) {
    throw std::runtime_error(image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string draw(const Comparison& comparison) {
  Shape shape = comparison.actual.shape;
  const At example = comparison.example();
  // Of a larger result, the part around the example is drawn.
  const auto crop = [](int& side, int middle) {
    const int spare = std::max(0, side - longest_side);
    side -= spare;
    return std::clamp(middle - side / 2, 0, spare);
  };
  const int left = crop(shape.width, example.x), top = crop(shape.height, example.y);
  // A single row is drawn as a bar chart, anything else as the image of the example's slice.
  const bool chart = shape.height == 1;
  const int zoom = std::max(1, panel_side / std::max(shape.width, shape.height));
  const int panel_width = shape.width * zoom;
  const int height = chart ? panel_side / 2 : shape.height * zoom;
  const int width = 3 * panel_width + 2 * gap;

  const auto range = comparison.expected.range();
  const auto level = [&](double value) {
    const double share = (value - range[0]) / (range[1] > range[0] ? range[1] - range[0] : 1);
    return share > 0 ? std::min(share, 1.0) : 0.0;
  };
  const auto colour = [&](const Grid& grid, At at, int row) {
    if (chart) return height - row <= 4 + level(grid.at(at)) * (height - 8) ? ink : pale;
    Colour rgb;
    for (int i = 0; i < 3; ++i) {
      if (shape.channels >= 3) at.channel = i;
      rgb[i] = static_cast<unsigned char>(std::lround(255 * level(grid.at(at))));
    }
    return rgb;
  };

  std::vector<Colour> pixels(size_t{1} * width * height, paper);
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < panel_width; ++column) {
      At at{left + column / zoom, chart ? 0 : top + row / zoom, example.z, example.channel};
      Colour* pixel = &pixels[size_t{1} * row * width + column];
      pixel[0] = colour(comparison.expected, at, row);
      pixel[panel_width + gap] = colour(comparison.actual, at, row);
      bool wrong = false;
      for (at.channel = 0; at.channel < shape.channels; ++at.channel) {
        wrong |= comparison.is_wrong(at);
      }
      pixel[2 * (panel_width + gap)] = wrong ? red : pale;
    }
  }
  return encode(pixels, width, height);
}

}  // namespace harness
