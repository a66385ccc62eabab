// The rules about the threads of one launch.
#include "../fixtures.cuh"
#include "each.cuh"

// clang-format off

#define TILE __shared__ int s[64]; const int t = threadIdx.x

CASE(barriers) {
  int* out = upload(std::vector<int>(128));
  GRID(2, 64, 0, TILE; s[t] = t; __syncthreads(); out[i] = s[63 - t]);
  GRID(2, 64, 0, TILE; s[t] = t; __syncwarp(); out[i] = s[t ^ 1]);
  SAYS("shared-race", "another warp", GRID(2, 64, 0, TILE; s[t] = t; __syncwarp(); out[i] = s[63 - t]));
  SAYS("shared-race", "of its warp", GRID(2, 64, 0, TILE; s[t] = t; out[i] = s[t & ~1]));
  FINDS("shared-race", GRID(2, 64, 0, TILE; s[t] = t; __syncthreads(); out[i] = s[t / 2]; s[t] = 0));
  FINDS("shared-race", GRID(2, 64, 0, TILE; s[0] = t));
  GRID(2, 64, 0, TILE; s[0] = 7; out[i] = s[0] + t);
  GRID(2, 64, 0, TILE; for (int n = 0; n < 9000; n += 1 + 999 * blockIdx.x) { s[t] = n; __syncthreads(); out[i] = s[63 - t]; __syncthreads(); });
}

CASE(shared_memory_that_nothing_wrote) {
  int* out = upload(std::vector<int>(128));
  SAYS("unwritten-shared", "element 63", GRID(1, 64, 0, TILE; if (t < 63) s[t] = t; __syncthreads(); out[i] = s[t]));
  SAYS("unwritten-shared", "of block 1", GRID(2, 64, 0, TILE; if (i < 64) s[t] = t; out[i] = s[t]));
  FINDS("unwritten-shared", GRID(1, 1, 0, TILE; atomicAdd(&s[t], 1)));
}

CASE(two_threads_and_one_element) {
  constexpr int count = 1 << 14;
  int* p = upload(std::vector<int>(count + 1));
  auto* bytes = reinterpret_cast<unsigned char*>(p);
  SAYS("global-race", "gives another value", EACH(p[i - (i == 4)] = i));
  FINDS("global-race", GRID(count / 64, 64, 0, p[i == count - 1 ? 0 : i] = i));
  FINDS("global-race", EACH(p[0] += i));
  FINDS("global-race", EACH(p[i] = p[i + 1]));
  FINDS("global-race", EACH(if (i == 0) p[0] = 0; atomicAdd(p, 1)));
  FINDS("global-race", EACH(if (i == 0) p[0] = -1; if (i == 7) bytes[2] = 5));
  const auto surface = surface_of(empty_array({8, 0, 0}, cudaArraySurfaceLoadStore));
  FINDS("global-race", EACH(surf1Dwrite(1.0F * i, surface, i / 2 * 4)));

  GRID(count / 64, 64, 0, p[i % 100] = 7);
  GRID(count / 64, 64, 0, bytes[i] = i);
  GRID(count / 64, 64, 0, p[i] += p[count]);
  GRID(1, 64, 0, p[i] = i; __syncthreads(); p[64 + i] = p[63 - i]);
  EACH(surf1Dwrite(1.0F, surface, 0));
}

CASE(the_last_block_sums_up) {
  int* p = upload(std::vector<int>(10));
  GRID(8, 1, 0, p[i] = i; __threadfence(); if (atomicAdd(p + 8, 1) == 7) p[9] = p[0] + p[6]);
  EXPECT(download(p, 10)[9] == 6);
  FINDS("global-race", GRID(8, 1, 0, p[i] = i; if (atomicAdd(p + 8, 1) == 15) p[9] = p[0]));
}
