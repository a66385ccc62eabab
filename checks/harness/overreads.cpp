// Finds reads past the end of an input, by changing what lies there.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "hazards.h"
#include "lockstep.h"

namespace harness {
namespace {

// For each launch, what the textures over the function's own memory hold.
std::vector<Bytes> texels_on_offer(const Trace& trace) {
  std::vector<Bytes> texels;
  for (const Step& step : trace.steps) {
    for (const StandIn& stand_in : trace.stand_ins) {
      if (step.call.kind != CallKind::launch || !stand_in.source_region) continue;
      if (stand_in.region < step.before.size()) texels.push_back(step.before[stand_in.region]);
    }
  }
  return texels;
}

}  // namespace

void expect_no_reads_past_end(const std::string& what, const std::vector<float>& input,
                              const std::function<Work(const std::vector<float>&)>& work_on) {
  const auto run_before = [&](float filler) {
    std::vector<float> longer = input;
    longer.resize(8 * input.size(), filler);
    return run_in_lockstep(what, work_on(longer));
  };
  const auto has_nan = [](const Trace& trace) {
    return std::ranges::any_of(trace.result.numbers, [](double x) { return std::isnan(x); });
  };
  const Trace zeros = run_before(0), nans = run_before(NAN);
  const bool in_result = has_nan(nans) && !has_nan(zeros);
  // An unused channel may hold anything, so a difference counts only if it repeats.
  const bool in_texture = texels_on_offer(zeros) != texels_on_offer(nans) &&
                          texels_on_offer(zeros) == texels_on_offer(run_before(0)) &&
                          texels_on_offer(nans) == texels_on_offer(run_before(NAN));
  if (!in_result && !in_texture) return pass();
  fail(
      "reads-past-end",
      fmt::format("{} reads past the end of its input.\nThe checks changed what lies there, and {} "
                  "changed too.",
                  what, in_result ? "the result" : "the contents of a texture"));
}

}  // namespace harness
