// Build, in this folder: nvcc -I../../chapters/common smoke.cu -lpng
//
// Smoke in a steady wind. To blow a picture of your own about: a.out PICTURE.png
#include <cmath>
#include <cstdio>
#include <fstream>
#include <utility>
#include <vector>

#include "cuda_check.h"
#include "picture.h"

// Returns the density after so many steps. Each cell has a wind of its own, in cells a step.
std::vector<float> advect(std::vector<float> density, const std::vector<float2>& wind, int width,
                          int height, int steps) {
  return std::vector<float>(density.size());
}

// Two whirls side by side, which rise in the middle.
std::vector<float2> whirls(int width, int height) {
  std::vector<float2> wind;
  for (int i = 0; i < width * height; ++i) {
    const int x = i % width, y = i / width;
    const float a = 6.2832f * (x + 0.5f) / width, b = 3.1416f * (y + 0.5f) / height;
    wind.push_back(
        {-0.02f * width * std::sin(a) * std::cos(b), 0.04f * height * std::cos(a) * std::sin(b)});
  }
  return wind;
}

int main(int argc, char** argv) try {
  constexpr int columns = 4, rows = 3;
  const Picture own = argc > 1 ? read_png(argv[1]) : Picture{64, 64, {}};
  const int width = own.width, height = own.height;
  if (width > 1024 || height > 1024) throw std::runtime_error("The picture has to fit 1024x1024.");
  std::vector<float> density(width * height), sheet(columns * rows * density.size());
  for (int i = 0; i < width * height; ++i) {
    const int dx = i % width - 30, dy = i / width - 46;
    density[i] = own.rgb.empty() ? dx * dx + dy * dy < 200 : own.rgb[3 * i + 1] / 255.0f;
  }
  for (int frame = 0; frame < columns * rows; ++frame) {
    for (int i = 0; i < width * height; ++i)
      sheet[(frame / columns * height + i / width) * columns * width + frame % columns * width +
            i % width] = density[i];
    density = advect(density, whirls(width, height), width, height, 3);
  }
  write_png("smoke.png", sheet, columns * width, rows * height);
  std::ofstream("smoke.html") << "<!doctype html><title>Smoke</title><style>@keyframes x { to { "
                                 "background-position-x: -1600px } }"
                                 "@keyframes y { to { background-position-y: -1200px } "
                                 "}</style><div style='width: 400px; height: 400px; "
                                 "background: url(smoke.png) 0 0 / 1600px 1200px; animation: x "
                                 "0.5s steps(4) infinite, y 1.5s steps(3) infinite'></div>\n";
  std::printf("Wrote smoke.html, which plays it\n");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
