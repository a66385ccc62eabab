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

__global__ void cast(cudaTextureObject_t scan, float3 middle, float3 voxel_mm,
                     cudaTextureObject_t transfer, int entries, Camera camera, float3* out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= camera.side || y >= camera.side) return;
  const auto part = [&](int i, int count) {
    return ((2 * i + 1.0f) / count - 1) * camera.reach_mm;
  };
  const float u = part(x, camera.side), v = part(y, camera.side);
  const float sine = sinf(camera.angle), cosine = cosf(camera.angle);
  float3 colour{};
  float clear = 1;
  for (int k = 0; k < camera.samples; ++k) {
    const float t = part(k, camera.samples);
    const float value =
        tex3D<float>(scan, middle.x + (u * cosine - t * sine) / voxel_mm.x,
                     middle.y + (u * sine + t * cosine) / voxel_mm.y, middle.z + v / voxel_mm.z);
    const float4 matter = tex2D<float4>(transfer, value * (entries - 1) + 0.5f, 0.5f);
    const float weight = clear * matter.w;
    colour = {colour.x + weight * matter.x, colour.y + weight * matter.y,
              colour.z + weight * matter.z};
    clear -= weight;
  }
  out[y * camera.side + x] = colour;
}

cudaTextureObject_t create_texture(cudaArray_t array, cudaTextureAddressMode address) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  cudaTextureDesc sampling{};
  sampling.addressMode[0] = sampling.addressMode[1] = sampling.addressMode[2] = address;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  return texture;
}

// Returns three floats a pixel. The transfer function's entries are red, green, blue and opacity,
// evenly spaced from a value of 0 to a value of 1, and it stays level beyond those.
std::vector<float> render(const Scan& scan, float3 voxel_mm, const std::vector<float4>& transfer,
                          Camera camera) {
  const cudaExtent extent = make_cudaExtent(scan.width, scan.height, scan.depth);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  CUDA_CHECK(cudaMalloc3DArray(&array, &format, extent));
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(const_cast<float*>(scan.voxels.data()),
                                    extent.width * sizeof(float), extent.width, extent.height);
  copy.dstArray = array;
  copy.extent = extent;
  copy.kind = cudaMemcpyHostToDevice;
  CUDA_CHECK(cudaMemcpy3D(&copy));
  const cudaTextureObject_t voxels = create_texture(array, cudaAddressModeBorder);

  const cudaChannelFormatDesc entry = cudaCreateChannelDesc<float4>();
  const size_t table_bytes = transfer.size() * sizeof(float4);
  cudaArray_t table;
  CUDA_CHECK(cudaMallocArray(&table, &entry, transfer.size(), 1));
  CUDA_CHECK(cudaMemcpy2DToArray(table, 0, 0, transfer.data(), table_bytes, table_bytes, 1,
                                 cudaMemcpyHostToDevice));
  const cudaTextureObject_t colours = create_texture(table, cudaAddressModeClamp);

  std::vector<float> picture(3 * camera.side * camera.side);
  float3* out;
  CUDA_CHECK(cudaMalloc(&out, picture.size() * sizeof(float)));
  const float3 middle{scan.width / 2.0f, scan.height / 2.0f, scan.depth / 2.0f};
  const int blocks = (camera.side + 7) / 8;
  cast<<<dim3(blocks, blocks), dim3(8, 8)>>>(voxels, middle, voxel_mm, colours, transfer.size(),
                                             camera, out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(
      cudaMemcpy(picture.data(), out, picture.size() * sizeof(float), cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaDestroyTextureObject(voxels));
  CUDA_CHECK(cudaDestroyTextureObject(colours));
  CUDA_CHECK(cudaFreeArray(array));
  CUDA_CHECK(cudaFreeArray(table));
  CUDA_CHECK(cudaFree(out));
  return picture;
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
