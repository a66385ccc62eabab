// Build, in this folder: nvcc -I../../chapters/common nv12.cu -lpng
//
// Gives every pixel of an NV12 video frame its own Y, U and V.
#include <cstdio>
#include <vector>

#include "cuda_check.h"
#include "test_video.h"

struct Plane {
  cudaTextureObject_t texture;
};

template <class Texel>
Plane create_plane(const Texel* start, size_t pitch_bytes, int width, int height) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>();
  Plane plane{};
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.devPtr = const_cast<Texel*>(start);
  resource.res.pitch2D.desc = format;
  resource.res.pitch2D.width = width;
  resource.res.pitch2D.height = height;
  resource.res.pitch2D.pitchInBytes = pitch_bytes;
  cudaTextureDesc sampling{};
  sampling.filterMode = cudaFilterModeLinear;
  sampling.readMode = cudaReadModeNormalizedFloat;
  CUDA_CHECK(cudaCreateTextureObject(&plane.texture, &resource, &sampling, nullptr));
  return plane;
}

__global__ void combine(cudaTextureObject_t luma, cudaTextureObject_t chroma, float3* out,
                        int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  const float2 uv = tex2D<float2>(chroma, (x + 0.5f) / 2, (y + 0.5f) / 2);
  out[y * width + x] = {tex2D<float>(luma, x + 0.5f, y + 0.5f), uv.x, uv.y};
}

// The frame is in device memory: `height` rows of Y, and then height / 2 rows of U and V in turn.
// Each pair of U and V lies in line with an even column of pixels, and midway between two rows.
std::vector<float3> to_yuv(const unsigned char* frame, size_t pitch_bytes, int width, int height) {
  const uchar2* pairs = reinterpret_cast<const uchar2*>(frame) + pitch_bytes * height;
  const Plane luma = create_plane(frame, pitch_bytes, width, height);
  const Plane chroma = create_plane(pairs, pitch_bytes, width / 2, height / 2);

  std::vector<float3> yuv(width * height);
  float3* out;
  CUDA_CHECK(cudaMalloc(&out, yuv.size() * sizeof(float3)));
  const dim3 threads(16, 16), blocks((width + 15) / 16, (height + 15) / 16);
  combine<<<blocks, threads>>>(luma.texture, chroma.texture, out, width, height);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(yuv.data(), out, yuv.size() * sizeof(float3), cudaMemcpyDeviceToHost));

  for (const Plane& plane : {luma, chroma}) {
    CUDA_CHECK(cudaDestroyTextureObject(plane.texture));
  }
  CUDA_CHECK(cudaFree(out));
  return yuv;
}

int main() try {
  for (const int height : {60, 62}) {
    const int width = 80, pitch_bytes = height == 60 ? 128 : 96;
    const std::vector<unsigned char> video = two_frames(pitch_bytes, width, height);
    unsigned char* frames;
    CUDA_CHECK(cudaMalloc(&frames, video.size()));
    CUDA_CHECK(cudaMemcpy(frames, video.data(), video.size(), cudaMemcpyHostToDevice));
    const std::vector<float3> yuv = to_yuv(frames, pitch_bytes, width, height);
    CUDA_CHECK(cudaFree(frames));
    std::printf("%dx%d: the blue sky has U = %.2f and V = %.2f\n", width, height, yuv[0].y,
                yuv[0].z);
    if (height == 60) write_yuv("frame.png", yuv, width, height);
    std::fflush(stdout);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
