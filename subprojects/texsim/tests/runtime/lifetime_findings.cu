// The rules about handles, ownership and order, and what a harness may switch.
#include "../../include/texsim/control.h"
#include "../fixtures.cuh"
#include "scenario.h"

CASE(dead_handles) {
  cudaArray_t array = array_of_tens({4, 0, 0});
  const auto texture = texture_of(over(array));
  FINDS("null-handle", ON_DEVICE(surf1Dread<float>(0, 0)));
  FINDS("dead-handle", ON_DEVICE(tex1D<float>(9, 0)));
  cudaDestroyTextureObject(texture);
  FINDS("dead-handle", ON_DEVICE(tex1D<float>(texture, 0)));
  FINDS("double-release", cudaDestroyTextureObject(texture));
  cudaFreeArray(array);
  FINDS("dead-handle", cudaMemcpy2DToArray(array, 0, 0, &texture, 4, 4, 1, cudaMemcpyDefault));
}

CASE(freed_under_a_texture) {
  cudaArray_t array = array_of_tens({4, 0, 0});
  float* memory = upload(tens(4));
  upload(tens(4));  // These two keep the pages mapped.
  empty_array({4, 0, 0});
  const auto row = texture_of(over(array));
  const auto linear = texture_of(over(memory, 16));
  cudaFreeArray(array);
  cudaFree(memory);
  FINDS("double-release", cudaFree(memory));
  FINDS("freed-resource", ON_DEVICE(tex1D<float>(row, 0)));
  FINDS("freed-resource", ON_DEVICE(tex1Dfetch<float>(linear, 0)));
}

constexpr int line_of_fetch = __LINE__ + 2;
static __global__ void fetch_first(cudaTextureObject_t texture, float* out) {
  *out = tex1D<float>(texture, 0.5F);
}

CASE(destroyed_while_queued) {
  float* out = upload(tens(1));
  const cudaResourceDesc resource = over(array_of_tens({4, 0, 0}));
  const auto texture = texture_of(resource);
  fetch_first<<<1, 1>>>(texture, out);
  cudaDestroyTextureObject(texture);
  EXPECT(texture_of(resource) != texture);
  cudaDeviceSynchronize();
  expect_finding("released-in-use", __FILE__, line_of_fetch);
}

CASE(leaks) {
  float* memory = nullptr;
  for (int i = 0; i < 3; ++i) cudaMalloc(&memory, 4);
  texsim::report_leaks();
  expect_finding("leak", __FILE__, __LINE__ - 2);
  cudaDeviceReset();

  cudaArray_t array = empty_array({4, 0, 0});
  const cudaResourceDesc resource = over(array);
  const cudaTextureDesc settings{};
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
  cudaFreeArray(array);
  texsim::report_leaks();
  expect_finding("leak", __FILE__, __LINE__ - 3);
}

constexpr int line_of_store = __LINE__ + 1;
static __global__ void store_one(float* out) { *out = 1; }

CASE(launches) {
  FINDS("refused-launch", store_one<<<1, 2048>>>(nullptr));
  store_one<<<1, 1>>>(nullptr);
  cudaDeviceSynchronize();
  expect_finding("kernel-fault", __FILE__, line_of_store);
}

CASE(muted) {
  texsim::set_findings_enabled(false);
  upload(tens(4));
  ON_DEVICE(tex1D<float>(0, 0));
  texsim::set_findings_enabled(true);
  texsim::report_leaks();
}

CASE(forgotten_writes) {
  float* memory = upload(tens(4));
  cudaArray_t array = array_of_tens({4, 0, 0});
  const auto linear = texture_of(over(memory, 16));
  const auto row = texture_of(over(array));
  const auto before = texsim::fetch_count();
  ON_DEVICE(tex1Dfetch<float>(linear, 0) + tex1D<float>(row, 0));
  EXPECT(texsim::fetch_count() == before + 2);
  cudaMemset(memory, 0xff, 16);
  texsim::forget_writes(memory);
  texsim::forget_writes(array);
  FINDS("unwritten-texel", ON_DEVICE(tex1Dfetch<float>(linear, 0)));
  FINDS("unwritten-texel", ON_DEVICE(tex1D<float>(row, 0)));
}
