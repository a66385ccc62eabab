// What a harness can watch.
#include "../../include/texsim/control.h"
#include "../fixtures.cuh"
#include "each.cuh"

static std::vector<texsim::Fetch> fetches;

CASE(observed_fetches) {
  const auto image = texture_of(over(array_of_tens({4, 4, 0})));
  const auto linear = texture_of(over(upload(tens(8)), 32));
  fetches.clear();
  texsim::set_fetch_observer([](const texsim::Fetch& fetch) { fetches.push_back(fetch); });
  GRID(64, 128, 0, tex2D<float>(image, i, -0.25F));
  ON_DEVICE(tex1Dfetch<float>(linear, 5));
  texsim::set_fetch_observer(nullptr);
  ON_DEVICE(tex1Dfetch<float>(linear, 6));
  EXPECT(fetches.size() == 8193);
  EXPECT(fetches[8000].block == 62 && fetches[8000].x == 8000 && fetches[8000].y == -0.25F);
  EXPECT(fetches.back().x == 5);
}

CASE(counted_lanes) {
  float* p = upload(tens(70));
  const auto linear = texture_of(over(upload(tens(8)), 32));
  const texsim::Lanes before = texsim::lane_count();
  GRID(2, 64, 0, if (i < 70) p[i] = 0);
  GRID(5, 1, 0, __syncthreads(); tex1Dfetch<float>(linear, i));
  EXPECT(texsim::lane_count().warps == before.warps + 3 + 5);
  EXPECT(texsim::lane_count().busy == before.busy + 70 + 5);
}

static int line_of_call;

CASE(the_site_of_any_call) {
  cudaLaunchHostFunc(nullptr, [](void*) { line_of_call = texsim::call_site().line; }, nullptr);
  cudaStreamQuery(nullptr);
  EXPECT(line_of_call == __LINE__ - 1);
  EXPECT(texsim::call_site().file == nullptr);
}
