// Build, in this folder: nvcc -I../../chapters/common render.cu -lpng
//
// Looks through a scan. To try one of your own, with values from 0 to 1: a.out VOLUME.npy
#include <cmath>
#include <cstdio>
#include <vector>

#include "cuda_check.h"
#include "picture.h"
#include "scan.h"

// The scan's centre is at the origin. Pixel (i, j) casts a ray through the points
//   u * (cos a, sin a, 0) + v * (0, 0, 1) + t * (-sin a, cos a, 0),
// where u, v and t each divide -reach to reach into equal parts, and take the middle of part i of
// `side`, part j of `side`, and each of `samples` parts in turn.
struct Camera {
  float angle, reach_mm;
  int side, samples;
};

// Returns three floats a pixel. The transfer function's entries are red, green, blue and opacity,
// evenly spaced from a value of 0 to a value of 1, and it stays level beyond those.
std::vector<float> render(const Scan& scan, float3 voxel_mm, const std::vector<float4>& transfer,
                          Camera camera) {
  return std::vector<float>(3 * camera.side * camera.side);
}

int main(int argc, char** argv) try {
  const Scan scan = argc > 1 ? read_npy(argv[1]) : phantom(56, 64, 40);
  const float3 voxel_mm{180.0f / scan.width, 210.0f / scan.height, 220.0f / scan.depth};
  const std::vector<float4> skin_and_bone{{0, 0, 0, 0},
                                          {0.9f, 0.35f, 0.25f, 0.03f},
                                          {0.8f, 0.3f, 0.4f, 0.01f},
                                          {0.9f, 0.8f, 0.6f, 0.15f},
                                          {1, 1, 0.95f, 0.4f}};
  const Camera camera{0.6f, 115, argc > 1 ? 256 : 80, argc > 1 ? 256 : 56};
  write_png("head.png", render(scan, voxel_mm, skin_and_bone, camera), camera.side, camera.side, 3,
            3);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
