#include <cuda_fp16.h>

#include "counts.h"
#include "harness.h"
#include "on_device.h"
#include "resampling.h"

using namespace harness;

void back_project_floats(const float* sinograms, float* slices, int side, int angles, int count);
void back_project_halves(const __half* sinograms, float* slices, int side, int angles, int count);

namespace {

template <class T>
struct Function {
  std::string name;
  void (*call)(const T*, float*, int, int, int);
  double rounding;  // of the data to T, and of a filtered value

  // The stack is detectors x angles x slices.
  Work on(Shape stack, const std::vector<float>& rays) const {
    return [=, this] {
      const OnDevice<T> sinograms({rays.begin(), rays.end()});
      return written_by(stack.width * stack.width * stack.depth, [&](float* slices) {
        call(sinograms.data(), slices, stack.width, stack.height, stack.depth);
      });
    };
  }

  // Three slices fill no whole number of groups, be they of two or of four.
  void expect_no_hazards() const {
    const Shape stack{6, 5, 3};
    const auto rays = random_values<float>(stack.count(), 0.5f, 1);
    const std::string what = name + " on 3 slices";
    expect_safe_lifetimes(what, on(stack, rays));
    expect_no_reads_past_end(what, rays, [&](const auto& input) { return on(stack, input); });
  }

  void expect_projected(Shape stack) const {
    const auto rays = random_values<float>(stack.count(), 0, 1);
    const Grid sinograms(stack, rays);
    const Sampler ray = [&](Point point) { return sample(sinograms, zero_outside, point); };
    expect_result(
        fmt::format("{} on a {}x{}x{} stack from {} angles", name, stack.width, stack.width,
                    stack.depth, stack.height),
        on(stack, rays), {stack.width, stack.width, stack.depth},
        [&](At at) { return back_projected(ray, stack, at); }, 1.0 / 256 + rounding);
  }

  void expect_slices() const {
    for (const Shape stack :
         {Shape{6, 5, 4}, Shape{1, 1, 1}, Shape{19, 7, 3}, Shape{5, 18, 5}, Shape{3, 2, 6}})
      expect_projected(stack);
    const Shape stack{5, 4, 8};
    const auto rays = random_values<float>(stack.count(), 0, 1);
    const auto projecting = [&](const auto& input) { return on(stack, input)(); };
    expect_texture_use(name, rays, projecting);
    expect_no_leaks(name, rays, projecting);
  }

  void expect_slices_per_fetch(int least) const {
    const Field type("texel_bytes", sizeof(T));
    const Shape stack{8, 12, 8};
    const Work work = on(stack, random_values<float>(stack.count(), 0, 1));
    expect_few_fetches(name, work, stack.count() * stack.width, "pixel and angle", 1.0 / least);
    const Shape wide{32, 2, 4};
    expect_busy_warps(name, on(wide, random_values<float>(wide.count(), 0, 1)));
  }
};

const Function<float> floats{"back_project_floats()", back_project_floats, 1e-4};
const Function<__half> halves{"back_project_halves()", back_project_halves, 1e-3};

}  // namespace

TEST_CASE("nothing is read that may be gone, or that lies past the input") {
  floats.expect_no_hazards();
  halves.expect_no_hazards();
}

TEST_CASE("every slice is back-projected") {
  floats.expect_slices();
  halves.expect_slices();
}

TEST_CASE("a fetch serves several slices, and the warps are busy" * doctest::skip(!simulated)) {
  const Shape stack{32, 4, 4};
  show_counts("4 slices of 32x32 floats from 4 angles",
              floats.on(stack, random_values<float>(stack.count(), 0, 1)));
  floats.expect_slices_per_fetch(2);
  halves.expect_slices_per_fetch(4);
}

TEST_CASE("many slices, many angles and wide slices") {
  require_earlier_checks();
  floats.expect_projected({2, 1, 259});
  halves.expect_projected({2, 1, 1027});
  floats.expect_projected({2, 1027, 1});
  halves.expect_projected({259, 1, 1});
}
