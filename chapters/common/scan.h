// A volume to work on: a head-like phantom that is drawn in code, or your own from NumPy.
#pragma once

#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

// x runs fastest, then y, then z.
struct Scan {
  int width, height, depth;
  std::vector<float> voxels;
};

// Air is 0, tissue about 0.3 and bone 1. The head fills the box, looks along -y, and has its crown
// in the first slice.
inline Scan phantom(int width, int height, int depth) {
  struct Ellipsoid {
    float x, y, z, radius_x, radius_y, radius_z, value;
  };
  // Each is drawn over those before it.
  static const Ellipsoid parts[] = {
      {0, 0.1f, 0.65f, 0.35f, 0.35f, 0.3f, 0.3f},          // neck
      {0, 0, -0.1f, 0.74f, 0.8f, 0.82f, 0.3f},             // skin
      {0, -0.76f, 0.15f, 0.11f, 0.19f, 0.2f, 0.3f},        // nose
      {0, 0, -0.14f, 0.66f, 0.72f, 0.7f, 1},               // skull
      {0, -0.36f, 0.45f, 0.32f, 0.26f, 0.14f, 1},          // jaw
      {0, 0.03f, -0.2f, 0.56f, 0.6f, 0.54f, 0.4f},         // brain
      {-0.26f, -0.62f, -0.05f, 0.15f, 0.2f, 0.14f, 0.2f},  // eyes
      {0.26f, -0.62f, -0.05f, 0.15f, 0.2f, 0.14f, 0.2f},
      {-0.14f, 0.05f, -0.15f, 0.08f, 0.27f, 0.25f, 0.15f},  // ventricles
      {0.14f, 0.05f, -0.15f, 0.08f, 0.22f, 0.25f, 0.15f},
      {0.3f, 0.3f, -0.1f, 0.1f, 0.1f, 0.2f, 0.7f}};  // a lump, so that left differs from right
  Scan scan{width, height, depth, std::vector<float>(size_t{1} * width * height * depth)};
  float* voxel = scan.voxels.data();
  for (int i = 0; i < width * height * depth; ++i, ++voxel) {
    const int column = i % width, row = i / width % height, slice = i / width / height;
    const float x = (2 * column + 1.0f) / width - 1, y = (2 * row + 1.0f) / height - 1;
    const float z = (2 * slice + 1.0f) / depth - 1;
    for (const Ellipsoid& part : parts) {
      const float a = (x - part.x) / part.radius_x, b = (y - part.y) / part.radius_y;
      const float c = (z - part.z) / part.radius_z;
      if (a * a + b * b + c * c < 1) *voxel = part.value;
    }
  }
  return scan;
}

// As numpy.save writes a float32 array in C order, with the shape (depth, height, width).
inline Scan read_npy(const std::string& path) {
  const auto refuse = [&](const std::string& why) {
    return std::runtime_error("Cannot read " + path + ": " + why);
  };
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file) throw refuse("it cannot be opened");
  const std::streamoff file_bytes = file.tellg();
  std::string start(10, ' ');
  if (!file.seekg(0).read(start.data(), 10) || start.compare(0, 7, "\x93NUMPY\x01") != 0)
    throw refuse("it is not a .npy file of version 1");
  std::string header(
      static_cast<unsigned char>(start[8]) + 256 * static_cast<unsigned char>(start[9]), ' ');
  if (!file.read(header.data(), static_cast<std::streamsize>(header.size())))
    throw refuse("it is cut short");
  if (header.find("'<f4'") == std::string::npos || header.find("False") == std::string::npos)
    throw refuse("save it with numpy.save(path, numpy.ascontiguousarray(volume, 'float32'))");

  Scan scan{};
  char end = 0;
  const std::string shape = header.substr(header.find('(') + 1);
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): nine digits cannot overflow
  std::sscanf(shape.c_str(), "%9d, %9d, %9d%c", &scan.depth, &scan.height, &scan.width, &end);
  if (end != ')') throw refuse("it does not have three dimensions");
  for (const int side : {scan.width, scan.height, scan.depth}) {
    if (side < 1 || side > 1024) throw refuse("each side has to be from 1 to 1024");
  }
  const std::streamsize bytes = std::streamsize{4} * scan.width * scan.height * scan.depth;
  if (file_bytes - file.tellg() < bytes) throw refuse("it is cut short");
  scan.voxels.resize(bytes / 4);
  file.read(reinterpret_cast<char*>(scan.voxels.data()), bytes);
  return scan;
}
