// Build, in this folder: nvcc -I../../chapters/common undistort.cu -lpng
//
// Corrects a lens's distortion. To try a picture of your own: a.out PICTURE.png K1 [K2]
#include <cstdio>
#include <string>
#include <vector>

#include "cuda_check.h"
#include "photograph.h"
#include "picture.h"

// Lengths are in pixels, from the picture's top left corner. What belongs at the point p is found
// at centre + (p - centre) * (1 + k1 * r^2 + k2 * r^4), where r = |p - centre| / focal_length.
struct Lens {
  float2 centre;
  float focal_length, k1, k2;
};

// Takes three bytes a pixel, and returns three floats a pixel, from 0 to 1.
std::vector<float> undistort(const std::vector<unsigned char>& rgb, int width, int height,
                             Lens lens) {
  return std::vector<float>(rgb.size());
}

// The test photograph, with a grid over it, as a wide lens with k1 = -0.2 would have taken it.
Picture through_a_wide_lens(int width, int height) {
  Picture picture{width, height, {}};
  for (int i = 0; i < width * height; ++i) {
    const int x = i % width, y = i / width;
    const float dx = (x + 0.5f) / width - 0.5f, dy = (y + 0.5f - height / 2.0f) / width;
    float grow = 1;
    for (int step = 0; step < 8; ++step)
      grow = 1 / (1 - 0.2f * (dx * dx + dy * dy) * grow * grow / 0.49f);
    const float u = 0.5f + dx * grow, v = 0.5f + dy * grow * width / height;
    const bool on_grid =
        static_cast<int>(u * 128 + 128) % 16 == 8 || static_cast<int>(v * 96 + 96) % 16 == 8;
    const Rgb colour = on_grid ? Rgb{0.1f, 0.1f, 0.1f} : photograph_at(u, v);
    for (const float value : {colour.red, colour.green, colour.blue})
      picture.rgb.push_back(value > 0 ? 255 * (value < 1 ? value : 1) : 0);
  }
  return picture;
}

float number_from(const char* word) {
  char* end;
  const float number = std::strtof(word, &end);
  if (end == word || *end != 0) throw std::runtime_error(std::string(word) + " is not a number");
  return number;
}

int main(int argc, char** argv) try {
  const auto [width, height, rgb] = argc > 1 ? read_png(argv[1]) : through_a_wide_lens(256, 192);
  Lens lens{{width / 2.0f, height / 2.0f}, 0.7f * width, -0.2f, 0};
  if (argc > 2) lens.k1 = number_from(argv[2]);
  if (argc > 3) lens.k2 = number_from(argv[3]);
  const std::vector<float> corrected = undistort(rgb, width, height, lens);

  std::vector<float> both;
  for (int y = 0; y < height; ++y) {
    for (int i = 0; i < 3 * width; ++i) both.push_back(rgb[3 * y * width + i] / 255.0f);
    both.insert(both.end(), corrected.begin() + 3 * y * width,
                corrected.begin() + 3 * (y + 1) * width);
  }
  write_png("corrected.png", both, 2 * width, height, 3);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
