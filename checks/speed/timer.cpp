// Takes the place of a program's main() and times its functions. It reads a list of jobs from
// plan.json, and writes their times and some of their values to results.json.
#include "timer.h"

#include <fstream>
#include <map>
#include <memory>

#include "calls.h"

namespace bench {
namespace {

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

Json measure(const Json& order) {
  const Job job(order.at("task"), order.at("case"));
  const auto input = repeated_noise<float>(job.input.count());
  const harness::OnDevice<float> result(job.result.count());
  Json measured = time_program(job, input.data(), result.data());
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

Json times(const Action& whole, const Action& without_upload) {
  return {{"call_ms", call_ms(whole)}, {"kernel_ms", kernel_ms(without_upload)}};
}

}  // namespace bench

extern "C" int __wrap_main(int, char**) {
  using bench::Json;
  const Json plan = Json::parse(std::ifstream("plan.json"));
  Json results;
  for (const Json& order : plan.at("orders")) {
    try {
      results.push_back(bench::measure(order));
    } catch (const std::exception& error) {
      cudaGetLastError();
      results.push_back({{"failure", error.what()}});
    }
  }
  std::ofstream("results.json") << results;
  return 0;
}
