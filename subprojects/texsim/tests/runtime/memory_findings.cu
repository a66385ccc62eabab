// The rules about where a load or store may go.
#include <cstring>

#include "../../include/texsim/control.h"
#include "../fixtures.cuh"
#include "each.cuh"

// clang-format off
// NOLINTBEGIN(clang-analyzer-*): these are the mistakes

struct Sample {
  float values[5];
};

static __host__ __device__ float4 doubled(float4 v) { return {2 * v.x, 2 * v.y, 2 * v.z, 2 * v.w}; }
static __device__ float first(Sample sample) { return sample.values[0]; }

CASE(outside_an_allocation) {
  float* p = upload(tens(7));
  float* next = upload(tens(8));
  texsim::name_allocation(p, "the result");
  EACH(if (i < 7) p[i] = next[i]);
  SAYS("out-of-bounds", "thread 3 of block 1 writes element 7 of the result, which has 7", EACH(p[i] = 1));
  SAYS("out-of-bounds", "reads element -1 of the allocation made at", EACH(next[i] = (next - 1)[i * 0]));
  SAYS("out-of-bounds", "element 128", EACH(if (i == 0) p[128] = -1));
  SAYS("out-of-bounds", "updates element 7", EACH(atomicAdd(p + i, 1)));
  FINDS("out-of-bounds", EACH(next[i] = __ldg(p + i)));
  FINDS("out-of-bounds", EACH(sincosf(i, next + i, p + i)));
  FINDS("out-of-bounds", EACH(modff(next[i], p + i)));
  FINDS("out-of-bounds", EACH(if (i == 0) memset(p, 0, 29)));
  FINDS("out-of-bounds", EACH(if (i == 0) memcpy(next, p, 32)));
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  FINDS("kernel-fault", EACH(p[i + (1 << 28)] = 0));
  EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
}

CASE(loaded_and_dropped) {
  float* p = upload(tens(7));
  FINDS("out-of-bounds", EACH([[maybe_unused]] const float unused = p[i]));
  FINDS("out-of-bounds", EACH(const float early = p[i]; if (i < 7) p[i] = early + 1));
}

CASE(whole_structs) {
  float4* p = upload(std::vector<float4>(7));
  Sample* samples = upload(std::vector<Sample>(7));
  float* out = upload(tens(8));
  const auto texture = texture_of(over(upload(std::vector<float4>(8)), 128));
  SAYS("out-of-bounds", "writes element 7", EACH(p[i] = doubled({})));
  SAYS("out-of-bounds", "reads element 7", EACH(out[i] = doubled(p[i]).x));
  FINDS("out-of-bounds", EACH(p[i] = tex1Dfetch<float4>(texture, i)));
  FINDS("out-of-bounds", EACH(tex1Dfetch(p + i, texture, i)));
  FINDS("out-of-bounds", EACH(out[i] = first(samples[i])));
}

CASE(freed_memory) {
  float* p = upload(tens(8));
  float* pinned = nullptr;
  cudaMallocHost(&pinned, 32);
  cudaFree(p);
  cudaFreeHost(pinned);
  float* next = upload(tens(8));
  SAYS("freed-memory", "which was freed at", EACH(next[i] = p[i]));
  FINDS("freed-memory", pinned[0] = 1);
}

static float host_table[8];
static const float host_constants[8] = {1, 2, 3, 4, 5, 6, 7, 8};
static __device__ float device_table[8];

static void follow(const float* pointer) {
  const float** table = upload(std::vector<const float*>{pointer});
  float* out = upload(tens(8));
  FINDS("host-pointer", EACH(out[i] = table[0][i]));
  EXPECT(cudaDeviceSynchronize() == cudaErrorIllegalAddress);
  texsim::restart_device();
  out = upload(tens(8));
  FINDS("host-pointer", EACH(out[i] = pointer[i]));
  texsim::restart_device();
}

CASE(host_pointers) {
  const float on_the_stack[8] = {};
  follow(tens(8).data());
  follow(on_the_stack);
  follow(host_table);
  follow(host_constants);
  follow(device_table);
}

static __constant__ float weights[4], more_weights[4];
static __constant__ const float fixed_weights[4] = {1, 2, 3, 4};
static __device__ float large[5000];

CASE(device_variables) {
  float* out = upload(tens(8));
  EACH(out[i] = weights[i % 4] + more_weights[i % 4] + fixed_weights[i % 4]);
  SAYS("out-of-bounds", "element 4 of the device variable weights", EACH(out[i] = weights[i % 5]));
  FINDS("out-of-bounds", EACH(const float* p = weights; out[i] = p[i % 5]));
  FINDS("out-of-bounds", EACH(const float* p = fixed_weights; out[i] = p[i % 5]));
  SAYS("out-of-bounds", "element 8 of the device variable device_table", EACH(float* p = device_table; p[i + 1] = 0));
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  SAYS("host-access", "writes element 4999", large[4999] = 7);
  EXPECT(ON_DEVICE(large[4999]) == 0);
  FINDS("host-access", std::memcpy(large, tens(100).data(), 400));
}

CASE(local_arrays) {
  float* out = upload(tens(8));
  EACH(float w[3] = {1, 2, 3}; static int calls; atomicAdd(&calls, 1); out[i] = w[i % 3] + "text"[i % 4]);
  SAYS("out-of-bounds", "element 3 of the local array w", EACH(float w[3] = {}; w[i % 4] = 1; out[i] = w[0]));
  SAYS("out-of-bounds", "element -1", EACH(float w[3] = {}; const float* p = w; out[i] = p[i - 1 - i]));
  SAYS("out-of-bounds", "index 100000", EACH(float w[3] = {}; w[i * 100000] = 1; out[i] = w[0]));
  SAYS("out-of-bounds", "index 5", EACH(const Sample s{}; out[i] = s.values[i % 6]));
  EACH(auto* p = new float[2]{1, 2}; out[i] = p[1]; delete[] p);
  EXPECT(download(out, 8) == std::vector<float>(8, 2));
}

CASE(shared_arrays) {
  float* out = upload(tens(8));
  SAYS("out-of-bounds", "element 3 of __shared__ a", GRID(1, 4, 0, __shared__ float a[3], b[3]; a[i] = 1; b[i % 3] = 1));
  SAYS("out-of-bounds", "index 2", GRID(1, 3, 0, __shared__ float a[2][2]; a[0][i] = 1));
  SAYS("out-of-bounds", "element 3 of the dynamic", GRID(1, 4, 12, extern __shared__ float a[]; a[i] = 1));
  GRID(1, 4, 16, extern __shared__ float a[]; a[i] = 1; out[i] = a[i]);
}

CASE(muted_mistakes_harm_nothing) {
  float* p = upload(tens(4));
  float* next = upload(tens(4));
  std::vector<float> host = tens(8);
  float* on_host = host.data();
  texsim::set_findings_enabled(false);
  GRID(40, 256, 0, p[i + 4] = -1);
  EXPECT(download(next, 4) == tens(4));
  EXPECT(EACH(on_host[i] = -1) == cudaErrorIllegalAddress);
  texsim::set_findings_enabled(true);
  EXPECT(host == tens(8));
}

// NOLINTEND(clang-analyzer-*)
