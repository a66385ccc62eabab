#include "counts.h"

#include <fmt/format.h>

#include "simulator.h"

namespace harness {

std::vector<Fetch> fetches_of(const std::string& what, const Work& work) {
  auto fetches = observe([&] { return simulator::fetches_during([&] { run(what, work); }); });
  if (fetches.empty()) fail("no-fetch", what + " makes no texture fetch.");
  return fetches;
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

void show_counts(const std::string& what, const Work& work) {
  simulator::send_counts(what, [&] { run(what, work); });
}

void expect_busy_warps(const std::string& what, const Work& work) {
  const double busy =
      observe([&] { return simulator::busy_lanes_during([&] { run(what, work); }); });
  if (busy >= 16) return pass();
  fail("idle-lanes",
       fmt::format("{} is right, but only {:.3g} of a warp's 32 threads have work, on average.\nAt "
                   "least 16 must: the others take up the card all the same.",
                   what, busy),
       {{"values", "right"}});
}

}  // namespace harness
