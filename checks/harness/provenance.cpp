#include "provenance.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "lockstep.h"
#include "simulator.h"

namespace harness {
namespace {

enum class Through { textures, any_memory };

bool is_stand_in(const Trace& trace, size_t region) {
  return std::ranges::count(trace.stand_ins, region, &StandIn::region) > 0;
}

// What makes each launch of `usual` see the memory that it saw in `other`.
std::vector<Overwrite> transplant(const Trace& usual, const Trace& other, Through through) {
  const auto launches = [](const Trace& trace) {
    std::vector<size_t> steps;
    for (size_t i = 0; i < trace.steps.size(); ++i) {
      if (trace.steps[i].call.kind == CallKind::launch) steps.push_back(i);
    }
    return steps;
  };
  std::vector<Overwrite> overwrites;
  const auto ours = launches(usual), theirs = launches(other);
  for (size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
    const auto &here = usual.steps[ours[i]].before, &there = other.steps[theirs[i]].before;
    for (size_t region = 0; region < std::min(here.size(), there.size()); ++region) {
      if (through == Through::textures && !is_stand_in(usual, region)) continue;
      Overwrite overwrite{ours[i], region, {}};
      for (size_t at = 0; at < std::min(here[region].size(), there[region].size()); ++at) {
        if (here[region][at] == there[region][at]) continue;
        overwrite.offsets.push_back(at);
        overwrite.bytes.push_back(there[region][at]);
      }
      if (!overwrite.offsets.empty()) overwrites.push_back(std::move(overwrite));
    }
  }
  return overwrites;
}

// Sums by atomics may come out in another order each time.
std::set<size_t> differences(const Values& a, const Values& b) {
  std::set<size_t> places;
  for (size_t i = 0; i < std::max(a.numbers.size(), b.numbers.size()); ++i) {
    const bool both = i < a.numbers.size() && i < b.numbers.size();
    if (!both || !(std::abs(a.numbers[i] - b.numbers[i]) <= 1e-6 * std::abs(a.numbers[i])))
      places.insert(i);
  }
  return places;
}

bool follows(const std::string& what, const Trace& usual, size_t count,
             const detail::Variant& variant, Through through) {
  // A right program may load a share of its input plainly, and fetch the rest.
  constexpr int enough = 3, most_ignored = 24, most_tries = 200;
  int followed = 0, ignored = 0;
  for (int tries = 0; tries < most_tries && followed < enough && ignored < most_ignored; ++tries) {
    // Not the first, which a right program may well hand to its kernel as an origin.
    const size_t changed = random_integer(1, count - 1), model = random_integer(0, count - 1);
    const Work other_work = variant(changed, model);
    const auto counts_at = differences(usual.result, run(what, other_work));
    if (counts_at.empty()) continue;
    const auto overwrites = transplant(usual, run_in_lockstep(what, other_work), through);
    const auto moved =
        differences(usual.result, run_in_lockstep(what, variant(0, 0), overwrites).result);
    if (!std::ranges::includes(counts_at, moved)) return false;
    ++(moved.empty() ? ignored : followed);
  }
  return followed == enough;
}

// Whether the textures hold, before any kernel has run, every value of the result that is new.
bool is_ready_made(const Trace& trace, const Values& input) {
  const auto first = std::ranges::find(trace.steps, CallKind::launch,
                                       [](const Step& step) { return step.call.kind; });
  if (first == trace.steps.end() || trace.result.element_bytes != sizeof(float) ||
      !trace.result.floating)
    return false;
  std::set<double> fresh(trace.result.numbers.begin(), trace.result.numbers.end());
  for (const double value : input.numbers) fresh.erase(value);
  if (fresh.size() < 3) return false;
  for (size_t region = 0; region < first->before.size(); ++region) {
    const Bytes& bytes = first->before[region];
    for (size_t at = 0; is_stand_in(trace, region) && at + sizeof(float) <= bytes.size();
         at += sizeof(float)) {
      float texel = 0;
      std::memcpy(&texel, &bytes[at], sizeof texel);
      if (!std::isnan(texel)) fresh.erase(texel);
    }
  }
  return fresh.empty();
}

}  // namespace

void expect_kernel_use(const std::string& what, const Work& work) {
  const auto skip = [](Call& call, const Proceed& proceed) {
    return call.kind == CallKind::launch ? cudaSuccess : proceed();
  };
  expect_change(what, work, skip, "skip its kernels", "no-kernel",
                "gives the same result when no kernel runs.\nA kernel has to compute it.");
}

void detail::expect_texture_use(const std::string& what, size_t count, const Values& input,
                                const Variant& variant) {
  expect_kernel_use(what, variant(0, 0));
  const Trace usual = run_in_lockstep(what, variant(0, 0));
  if (!follows(what, usual, count, variant, Through::textures)) {
    fail("no-texture", what +
                           ": the checks changed one value in its textures, and the result did not "
                           "follow.\nThe values have to come from texture fetches.");
  }
  if (is_ready_made(usual, input)) {
    fail(
        "no-kernel",
        what + " has its result in a texture before any kernel runs.\nA kernel has to compute it.");
  }
  pass();
}

void detail::expect_surface_use(const std::string& what, size_t count, const Variant& variant) {
  expect_kernel_use(what, variant(0, 0));
  if (!follows(what, run_in_lockstep(what, variant(0, 0)), count, variant, Through::any_memory)) {
    fail("no-kernel", what +
                          ": the checks changed one value of its input on the device, and the "
                          "result did not follow.\nA kernel has to compute it.");
  }
  std::vector<Memory> blanks;
  const auto divert = [&](Call& call, const Proceed& proceed) {
    if (call.kind == CallKind::create && call.is_surface)
      blanks.push_back(replace_with_blank(call.resource));
    return proceed();
  };
  expect_change(what, variant(0, 0), divert, "divert its surfaces", "no-surface",
                "gives the same result when its surfaces lead elsewhere.\nThe values have to pass "
                "through a surface.");
  const simulator::Muted muted;
  std::ranges::for_each(blanks, release);
}

}  // namespace harness
