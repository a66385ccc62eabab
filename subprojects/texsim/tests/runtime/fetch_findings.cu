// The rules about descriptors, fetches and surface accesses.
#include "../fixtures.cuh"
#include "each.cuh"

static cudaTextureObject_t created;
#define CREATE(resource, settings) \
  cudaCreateTextureObject(&created, &(resource), &(settings), nullptr)

CASE(wrong_function) {
  const auto linear = texture_of(over(upload(tens(4)), 16));
  const auto stack =
      surface_of(array_of_tens({4, 4, 2}, cudaArrayLayered | cudaArraySurfaceLoadStore));
  FINDS("fetch-shape", ON_DEVICE(tex2D<float>(linear, 0, 0)));
  FINDS("fetch-shape", ON_DEVICE(surf2Dread<float>(stack, 0, 0)));
}

CASE(wrong_type) {
  const auto floats = texture_of(over(upload(tens(4)), 16));
  const auto shorts = texture_of(over(upload(std::vector<short>(4)), 8));
  FINDS("fetch-type", ON_DEVICE(tex1Dfetch<int>(floats, 0)));
  FINDS("fetch-type", ON_DEVICE(tex1Dfetch<float2>(floats, 0).x));
  FINDS("fetch-type", ON_DEVICE(tex1Dfetch<float>(shorts, 0)));
  FINDS("fetch-type", ON_DEVICE(tex1Dfetch<signed char>(shorts, 0)));
  FINDS("fetch-type", ON_DEVICE(tex1Dfetch<unsigned short>(shorts, 0)));
  // A sound fetch must not vouch for the next one.
  FINDS("fetch-type", ON_DEVICE(tex1Dfetch<float>(floats, 0) + tex1Dfetch<short>(floats, 0)));
}

CASE(wrong_surface_type) {
  const auto s = surface_of(empty_array<uchar4>({4, 4, 0}, cudaArraySurfaceLoadStore));
  FINDS("surface-type", ON_DEVICE((surf2Dwrite(0.5F, s, 0, 0), 0)));
  FINDS("surface-type", ON_DEVICE((surf2Dwrite(float4{}, s, 0, 0), 0)));
  ON_DEVICE((surf2Dwrite(0xff00ff00U, s, 0, 0), 0));
}

CASE(dropped_writes) {
  const auto s = surface_of(empty_array({4, 2, 0}, cudaArraySurfaceLoadStore));
  const char* words = "x = 32 is outside the surface, whose rows have 4 texels of 4 bytes";
  SAYS("dropped-write", words, EACH(surf2Dwrite(1.0F, s, i * 32, 0, cudaBoundaryModeZero)));
  // The mode stands in for a guard.
  const auto whole = surface_of(empty_array({3, 2, 0}, cudaArraySurfaceLoadStore));
  EACH(surf2Dwrite(1.0F, whole, i % 4 * 4, i / 4, cudaBoundaryModeZero));
}

CASE(wrong_size) {
  float* memory = upload(tens(64));
  const cudaTextureDesc settings = sampling();
  const cudaResourceDesc too_long = over(memory, 260), too_tall = over(memory, 8, 9, 32);
  const cudaResourceDesc too_wide = over(memory, 9, 2, 32);
  FINDS("oversized-resource", CREATE(too_long, settings));
  FINDS("oversized-resource", CREATE(too_tall, settings));
  FINDS("oversized-resource", CREATE(too_wide, settings));
  const auto in_elements = texture_of(over(memory, 64));
  ON_DEVICE(tex1Dfetch<float>(in_elements, 15));
  FINDS("short-resource", ON_DEVICE(tex1Dfetch<float>(in_elements, 16)));
}

CASE(unwritten) {
  cudaArray_t array = empty_array({4, 4, 0}, cudaArraySurfaceLoadStore);
  cudaMemcpy2DToArray(array, 0, 0, tens(16).data(), 16, 10, 4, cudaMemcpyHostToDevice);
  const auto image = texture_of(over(array), sampling(cudaAddressModeClamp, cudaFilterModeLinear));
  const auto surface = surface_of(array);
  EXPECT(ON_DEVICE(tex2D<float>(image, 1.5F, 0.5F)) == 20);
  FINDS("unwritten-texel", ON_DEVICE(tex2D<float>(image, 1.6F, 0.5F)));
  FINDS("unwritten-texel", ON_DEVICE(surf2Dread<float>(surface, 12, 0)));
  float* memory = nullptr;
  cudaMalloc(&memory, 16);
  const auto linear = texture_of(over(memory, 16));
  FINDS("unwritten-texel", ON_DEVICE(tex1Dfetch<float>(linear, 0)));
}

CASE(unwritten_after_a_copy) {
  float* staging = nullptr;
  cudaMalloc(&staging, 400);
  cudaMemcpy(staging, tens(100).data(), 100, cudaMemcpyHostToDevice);
  cudaArray_t array = empty_array({100, 0, 0});
  cudaMemcpy2DToArray(array, 0, 0, staging, 400, 400, 1, cudaMemcpyDeviceToDevice);
  const auto row = texture_of(over(array));
  EXPECT(ON_DEVICE(tex1D<float>(row, 0) + tex1D<float>(row, 24)) == 260);
  FINDS("unwritten-texel", ON_DEVICE(tex1D<float>(row, 25)));
}

CASE(ignored_address_modes) {
  const auto wrapped = [](cudaArray_t array) {
    return texture_of(over(array), sampling(cudaAddressModeWrap));
  };
  const auto tall = wrapped(array_of_tens({4, 4, 0})), wide = wrapped(array_of_tens({4, 4, 0}));
  const auto linear = texture_of(over(upload(tens(4)), 16));
  FINDS("ignored-address-mode", ON_DEVICE(tex2D<float>(tall, 1, 1) + tex2D<float>(tall, 1, 4)));
  SAYS("ignored-address-mode", "4 texels wide", ON_DEVICE(tex2D<float>(wide, -0.5F, 1)));
  FINDS("ignored-address-mode", ON_DEVICE(tex1Dfetch<float>(linear, 4)));
  // Here wrapping would read the same texel.
  const auto same = wrapped(array_of_tens({4, 4, 0}));
  ON_DEVICE(tex2D<float>(same, 7.5F, 1));
}

CASE(texel_coordinates_where_normalized_ones_are_due) {
  cudaTextureDesc settings = sampling();
  settings.normalizedCoords = 1;
  const auto image = texture_of(over(array_of_tens({64, 4, 0})), settings);
  ON_DEVICE(tex2D<float>(image, 1.2F, 0) + tex2D<float>(image, 33.3F, 0));
  SAYS("outside-texture", "0 to 1", ON_DEVICE(tex2D<float>(image, 20.5F, 0)));
}

static __global__ void stencil(cudaTextureObject_t texture, float* out) {
  *out = tex2D<float>(texture, 0, 0);
  *out += tex2D<float>(texture, 1, 0);
  *out += tex2D<float>(texture, 2, 0);
}

CASE(one_mistake_at_several_lines) {
  float* out = upload(tens(1));
  for (const auto texture : {cudaTextureObject_t{0}, texture_of(over(empty_array({4, 4, 0})))}) {
    stencil<<<1, 1>>>(texture, out);
    cudaDeviceSynchronize();
    EXPECT(take_findings(texture ? "[unwritten-texel]" : "[null-handle]") == 1);
  }
}

CASE(ignored_settings) {
  const cudaResourceDesc linear = over(upload(tens(4)), 16), image = over(empty_array({4, 4, 0}));
  const cudaResourceDesc mipmap = mipmap_of_tens();
  cudaTextureDesc filtered{}, coloured = sampling(), srgb{}, plain{};
  filtered.filterMode = cudaFilterModeLinear;
  coloured.borderColor[0] = 1;
  srgb.sRGB = 1;
  FINDS("ignored-setting", CREATE(linear, filtered));
  const auto framed = texture_of(over(array_of_tens({4, 4, 0})), coloured);
  ON_DEVICE(tex2D<float>(framed, 1, 1));
  SAYS("ignored-setting", "borderColor", ON_DEVICE(tex2D<float>(framed, 5, 1)));
  FINDS("ignored-setting", CREATE(image, srgb));
  FINDS("ignored-setting", CREATE(mipmap, plain));
}

CASE(border_halves_a_row) {
  cudaTextureDesc settings = sampling(cudaAddressModeBorder, cudaFilterModeLinear);
  const auto halved = texture_of(over(array_of_tens({4, 0, 0})), settings);
  FINDS("border-in-1d", ON_DEVICE(tex1D<float>(halved, 1.5F)));
  settings.addressMode[1] = cudaAddressModeClamp;
  const auto whole = texture_of(over(array_of_tens({4, 0, 0})), settings);
  EXPECT(ON_DEVICE(tex1D<float>(whole, 1.5F)) == 20);
}

CASE(layers_and_levels) {
  const auto stack = texture_of(over(array_of_tens({4, 4, 3}, cudaArrayLayered)));
  ON_DEVICE(tex2DLayered<float>(stack, 0, 0, 2));
  FINDS("layer-range", ON_DEVICE(tex2DLayered<float>(stack, 0, 0, 3)));
  const auto other = texture_of(over(array_of_tens({4, 4, 3}, cudaArrayLayered)));
  FINDS("layer-range", ON_DEVICE(tex2DLayered<float>(other, 0, 0, -1)));
  cudaTextureDesc settings = sampling();
  settings.normalizedCoords = 1;
  const auto mipmap = texture_of(mipmap_of_tens(), settings);
  ON_DEVICE(tex2DLod<float>(mipmap, 0, 0, 0));
  FINDS("level-clamp", ON_DEVICE(tex2DLod<float>(mipmap, 0, 0, 1)));
  FINDS("level-clamp", ON_DEVICE(tex2DLayeredLod<float>(stack, 0, 0, 0, 1)));
}

CASE(missing_flags) {
  const cudaResourceDesc plain = over(array_of_tens({4, 4, 0}));
  const auto image = texture_of(plain);
  const auto flagged = texture_of(over(array_of_tens({4, 4, 0}, cudaArrayTextureGather)));
  FINDS("missing-flag", cudaCreateSurfaceObject(&created, &plain));
  FINDS("missing-flag", ON_DEVICE(tex2Dgather<float4>(image, 1, 1).x));
  ON_DEVICE(tex2Dgather<float4>(flagged, 1, 1, 0).x);
}

CASE(in_place) {
  float* p = upload(tens(9));
  const auto t = texture_of(over(p, 36));
  FINDS("read-after-write", EACH(p[i + 1] = tex1Dfetch<float>(t, i)));
  EXPECT(download(p, 9)[8] == 80);
  // Here no thread ever meets a new value, in the order in which texsim runs them.
  FINDS("read-after-write", EACH(p[i] = tex1Dfetch<float>(t, i + 1)));

  EACH(p[i] = 2 * tex1Dfetch<float>(t, i));

  cudaArray_t array = array_of_tens({9, 0, 0}, cudaArraySurfaceLoadStore);
  const auto row = texture_of(over(array));
  const auto s = surface_of(array);
  FINDS("read-after-write", EACH(surf1Dwrite(tex1D<float>(row, i + 1), s, i * 4)));
  FINDS("read-after-write", EACH(surf1Dwrite(surf1Dread<float>(s, i * 4 + 4), s, i * 4)));
  FINDS("read-after-write", EACH(surf1Dwrite(surf1Dread<float>(s, i * 4), s, i * 4 + 4)));
}

CASE(an_error_in_each_launch_and_a_warning_once) {
  const auto floats = texture_of(over(upload(tens(4)), 16));
  for (int round = 0; round < 3; ++round) EACH(tex1D<float>(0, i), tex1Dfetch<int>(floats, 0));
  EXPECT(take_findings("[null-handle]") == 3);
  EXPECT(take_findings("[fetch-type]") == 1);
}
