#include "fetches.h"

#include <fmt/format.h>

#include "on_device.h"

namespace harness {
namespace {

using fetch_probe::FetchLog;

constexpr unsigned most_fetches = 1 << 18;

std::vector<cudaError_t (*)(FetchLog*)>& probes() {
  static std::vector<cudaError_t (*)(FetchLog*)> all;
  return all;
}

void attach(FetchLog* log) {
  for (const auto probe : probes()) CUDA_CHECK(probe(log));
}

}  // namespace

std::vector<Fetch> fetches_of(const std::string& what, const Work& work) {
  const OnDevice<Fetch> fetches(most_fetches);
  const OnDevice<FetchLog> log({{0, most_fetches, fetches.data()}});
  attach(log.data());
  run(what, work);
  attach(nullptr);

  const unsigned count = log.read(1)[0].count;
  if (count == 0) {
    fail("no-fetch", what + " makes no texture fetch that the checks can count.\n" +
                         "They count tex1D, tex2D, tex3D and their layered forms.");
  }
  if (count > most_fetches) {
    fail("too-many-fetches",
         fmt::format("{} makes {} fetches, far more than it needs.", what, count));
  }
  return fetches.read(count);
}

void expect_few_fetches(const std::string& what, const Work& work, size_t count,
                        const std::string& unit, double most) {
  const double each = static_cast<double>(fetches_of(what, work).size()) / count;
  if (each <= most) return pass();
  fail("too-many-fetches",
       fmt::format("{} is right, but makes {:.3g} {} for each {}.\nThe limit is {:g}.", what, each,
                   each == 1 ? "fetch" : "fetches", unit, most),
       {{"each", fmt::format("{:.3g}", each)}, {"values", "right"}});
}

}  // namespace harness

bool fetch_probe::add_probe(cudaError_t (*attach)(FetchLog*)) {
  harness::probes().push_back(attach);
  return true;
}
