// Reads and writes PNG files. A program that includes this adds -lpng to its build line.
#pragma once

#include <png.h>

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

// Values run from 0 (black) to 1 (white), with 1 or 3 channels. Each becomes zoom x zoom pixels.
inline void write_png(const char* path, const std::vector<float>& values, int width, int height,
                      int channels = 1, int zoom = 1) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width * zoom;
  image.height = height * zoom;
  image.format = channels == 3 ? PNG_FORMAT_RGB : PNG_FORMAT_GRAY;
  image.flags = PNG_IMAGE_FLAG_FAST;
  std::vector<unsigned char> bytes(PNG_IMAGE_SIZE(image));
  unsigned char* byte = bytes.data();
  for (int y = 0; y < height * zoom; ++y) {
    const float* row = &values.at(y / zoom * width * channels);
    for (int i = 0; i < width * zoom * channels; ++i) {
      const float value = row[i / channels / zoom * channels + i % channels];
      *byte++ = value >= 1 ? 255 : value > 0 ? static_cast<unsigned char>(value * 256) : 0;
    }
  }
  if (!png_image_write_to_file(&image, path, 0, bytes.data(), 0, nullptr)) {
    throw std::runtime_error(image.message);
  }
  std::printf("Wrote %s\n", path);
}

struct Picture {
  int width, height;
  std::vector<unsigned char> rgb;  // three bytes a pixel, row by row
};

// Any PNG of up to 8192 pixels a side. What is transparent becomes black.
inline Picture read_png(const std::string& path) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const auto refuse = [&](const std::string& why) {
    png_image_free(&image);
    return std::runtime_error("Cannot read " + path + " as a PNG: " + why);
  };
  if (!png_image_begin_read_from_file(&image, path.c_str())) throw refuse(image.message);
  if (image.width > 8192 || image.height > 8192) throw refuse("a side is longer than 8192 pixels");
  image.format = PNG_FORMAT_RGB;
  Picture picture{static_cast<int>(image.width), static_cast<int>(image.height),
                  std::vector<unsigned char>(PNG_IMAGE_SIZE(image))};
  if (!png_image_finish_read(&image, nullptr, picture.rgb.data(), 0, nullptr))
    throw refuse(image.message);
  return picture;
}
