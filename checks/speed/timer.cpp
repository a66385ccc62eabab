// Takes the place of a program's main() and times its functions. It reads a list of jobs from
// plan.json, and writes their times and some of their values to results.json.
#include <cuda_fp16.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <memory>

#include "calls.h"
#include "job.h"
#include "on_device.h"

// A program defines those of its own chapter only.
struct Volume;
[[gnu::weak]] void straighten_video(const float*, float*, int, int, int, const float2*, int);
[[gnu::weak]] void rotate_image(const float*, float*, int, int, float);
[[gnu::weak]] Volume* create_volume(int3);
[[gnu::weak]] void upload(Volume*, const float*);
[[gnu::weak]] void resample(const Volume*, const Affine&, float*);
[[gnu::weak]] void destroy_volume(Volume*);
[[gnu::weak]] void back_project_floats(const float*, float*, int, int, int);
[[gnu::weak]] void back_project_halves(const __half*, float*, int, int, int);

namespace bench {
namespace {

using harness::OnDevice;
using Action = std::function<void()>;

// Adds up stretches of the device's time, for each run. Nothing waits until median_ms(), so the
// next run is queued while one is under way.
class Stretches {
 public:
  void time(int run, const Action& action, cudaStream_t stream = nullptr) {
    const Event start = make_event(), stop = make_event();
    CUDA_CHECK(cudaEventRecord(start.get(), stream));
    action();
    CUDA_CHECK(cudaEventRecord(stop.get(), stream));
    if (run >= 0) runs_[run].emplace_back(start, stop);
  }

  bool empty() const { return runs_.empty(); }

  double median_ms() const {
    CUDA_CHECK(cudaDeviceSynchronize());
    std::vector<double> totals;
    for (const auto& [run, stretches] : runs_) {
      double& total = totals.emplace_back();
      for (const auto& [start, stop] : stretches) {
        float ms = 0;
        CUDA_CHECK(cudaEventElapsedTime(&ms, start.get(), stop.get()));
        total += ms;
      }
    }
    std::ranges::sort(totals);
    return totals[totals.size() / 2];
  }

 private:
  using Event = std::shared_ptr<std::remove_pointer_t<cudaEvent_t>>;

  static Event make_event() {
    cudaEvent_t event = nullptr;
    CUDA_CHECK(cudaEventCreate(&event));
    return {event, cudaEventDestroy};
  }

  std::map<int, std::vector<std::pair<Event, Event>>> runs_;
};

double call_ms(const Action& action) {
  Stretches stretches;
  for (int run = -warm_ups; run < timed_runs; ++run) stretches.time(run, action);
  return stretches.median_ms();
}

// Only the kernels that the action launches. A library's launches are out of sight, so there it is
// the whole call.
double kernel_ms(const Action& action) {
  Stretches stretches;
  int run = -warm_ups;
  const harness::Interceptor watch([&](harness::Call& call, const harness::Proceed& proceed) {
    if (call.kind != harness::CallKind::launch) return proceed();
    cudaError_t status = cudaSuccess;
    stretches.time(run, [&] { status = proceed(); }, call.stream);
    return status;
  });
  for (; run < timed_runs; ++run) action();
  return stretches.empty() ? call_ms(action) : stretches.median_ms();
}

template <class T>
OnDevice<T> repeated(const std::vector<float>& noise, size_t count) {
  const size_t period = std::min(count, noise.size());
  const OnDevice<T> once({noise.begin(), noise.begin() + period});
  OnDevice<T> values(count);
  for (size_t at = 0; at < count; at += period) {
    CUDA_CHECK(cudaMemcpy(values.data() + at, once.data(), std::min(period, count - at) * sizeof(T),
                          cudaMemcpyDeviceToDevice));
  }
  return values;
}

Json times(const Action& whole, const Action& without_upload) {
  return {{"call_ms", call_ms(whole)}, {"kernel_ms", kernel_ms(without_upload)}};
}

Json time_program(const Job& job, const std::vector<float>& noise, const float* in, float* out) {
  const int width = job.input.width, height = job.input.height, depth = job.input.depth;
  const auto single = [](const Action& call) { return times(call, call); };
  if (job.task == Task::straighten) {
    const auto lens = repeated<float>(noise, size_t{2} * lens_side * lens_side);
    const auto* lens_map = reinterpret_cast<const float2*>(lens.data());
    return single([&] { straighten_video(in, out, width, height, depth, lens_map, lens_side); });
  }
  if (job.task == Task::rotate) {
    return single([&] { rotate_image(in, out, width, height, job.radians); });
  }
  if (job.task == Task::back_project) {
    if (!job.half) return single([&] { back_project_floats(in, out, width, height, depth); });
    const auto halves = repeated<__half>(noise, job.input.count());
    return single([&] { back_project_halves(halves.data(), out, width, height, depth); });
  }
  const std::unique_ptr<Volume, void (*)(Volume*)> volume(create_volume({width, height, depth}),
                                                          destroy_volume);
  const Action rotate = [&] { resample(volume.get(), job.to_source, out); };
  return times([&] { upload(volume.get(), in), rotate(); }, rotate);
}

// A multiprocessor has four texture units since Volta, and had up to eight before. Each filters one
// bilinear fetch a clock, and the clock rate is in kHz.
double peak_fetches_per_ms() {
  const auto attribute = [](cudaDeviceAttr which) {
    int value = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&value, which, 0));
    return value;
  };
  const double units = attribute(cudaDevAttrComputeCapabilityMajor) < 7 ? 8 : 4;
  return units * attribute(cudaDevAttrMultiProcessorCount) * attribute(cudaDevAttrClockRate);
}

Json measure(const Json& order, const std::vector<float>& noise) {
  const Job job(order.at("task"), order.at("case"));
  const auto input = repeated<float>(noise, job.input.count());
  const OnDevice<float> result(job.result.count());
  Json measured = time_program(job, noise, input.data(), result.data());
  for (const size_t index : order.at("samples")) {
    measured["values"].push_back(result.read(1, index)[0]);
  }
  const size_t bytes = std::min(job.input.count(), job.result.count()) * sizeof(float);
  measured["copy_ms"] = call_ms([&] {
    CUDA_CHECK(cudaMemcpyAsync(result.data(), input.data(), bytes, cudaMemcpyDeviceToDevice));
  });
  measured["peak_fetches_per_ms"] = peak_fetches_per_ms();
  return measured;
}

}  // namespace
}  // namespace bench

extern "C" int __wrap_main(int, char**) {
  using bench::Json;
  const Json plan = Json::parse(std::ifstream("plan.json"));
  std::vector<float> noise(bench::noise_count);
  std::ifstream(plan.at("noise").get<std::string>(), std::ios::binary)
      .read(reinterpret_cast<char*>(noise.data()), noise.size() * sizeof(float));
  Json results;
  for (const Json& order : plan.at("orders")) {
    try {
      results.push_back(bench::measure(order, noise));
    } catch (const std::exception& error) {
      cudaGetLastError();
      results.push_back({{"failure", error.what()}});
    }
  }
  std::ofstream("results.json") << results;
  return 0;
}
