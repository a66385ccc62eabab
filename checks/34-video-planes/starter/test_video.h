// Stands in for a video decoder and a screen. There is no fault in this file.
#pragma once

#include <cuda_runtime.h>

#include <vector>

#include "photograph.h"
#include "picture.h"

// One after the other, as in a decoder's pool of frames.
inline std::vector<unsigned char> two_frames(int pitch_bytes, int width, int height) {
  std::vector<unsigned char> bytes(pitch_bytes * height * 3);
  const auto luma = [](Rgb c) { return 0.299f * c.red + 0.587f * c.green + 0.114f * c.blue; };
  for (unsigned char* frame : {bytes.data(), bytes.data() + bytes.size() / 2}) {
    for (int i = 0; i < width * height; ++i) {
      const int x = i % width, y = i / width;
      frame[y * pitch_bytes + x] =
          255 * luma(photograph_at((x + 0.5f) / width, (y + 0.5f) / height));
      if (x % 2 != 0 || y % 2 != 0) continue;
      const Rgb colour = photograph_at((x + 0.5f) / width, (y + 1.0f) / height);
      unsigned char* pair = frame + (height + y / 2) * pitch_bytes + x;
      pair[0] = 255 * (0.5f + (colour.blue - luma(colour)) / 1.772f);
      pair[1] = 255 * (0.5f + (colour.red - luma(colour)) / 1.402f);
    }
  }
  return bytes;
}

inline void write_yuv(const char* path, const std::vector<float3>& yuv, int width, int height) {
  std::vector<float> rgb;
  for (const float3 pixel : yuv) {
    const float u = pixel.y - 0.5f, v = pixel.z - 0.5f;
    rgb.insert(rgb.end(),
               {pixel.x + 1.402f * v, pixel.x - 0.344f * u - 0.714f * v, pixel.x + 1.772f * u});
  }
  write_png(path, rgb, width, height, 3, 4);
}
