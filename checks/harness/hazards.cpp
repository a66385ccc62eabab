#include "hazards.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "lockstep.h"

namespace harness {
namespace {

// A step that may rely on some bytes, and the step that gives it no right to.
struct Suspicion {
  Overwrite blank;
  size_t culprit;
};

bool in_order(const Trace& trace, size_t first, size_t second) {
  return trace.steps[second].follows.contains(first);
}

bool unordered(const Trace& trace, size_t a, size_t b) {
  return a != b && !in_order(trace, a, b) && !in_order(trace, b, a);
}

std::string name_of(const Trace& trace, size_t step) {
  const Call& call = trace.steps[step].call;
  return call.name == host_write ? "the host" : call.described();
}

std::vector<size_t> bytes_changed(const Step& step, size_t region) {
  std::vector<size_t> offsets;
  if (region >= step.after.size() || step.before[region] == step.after[region]) return offsets;
  for (size_t at = 0; at < step.after[region].size(); ++at) {
    if (step.before[region][at] != step.after[region][at]) offsets.push_back(at);
  }
  return offsets;
}

Overwrite blank_range(size_t step, size_t region, size_t start, size_t count) {
  Overwrite blank{step, region, std::vector<size_t>(count)};
  std::iota(blank.offsets.begin(), blank.offsets.end(), start);
  return blank;
}

// The first suspicion whose blank changes the result. A right program costs one run.
const Suspicion* first_confirmed(const std::string& what, const Work& work, const Trace& baseline,
                                 const std::vector<Suspicion>& suspicions) {
  const auto changes_result = [&](const std::vector<Overwrite>& blanks) {
    const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    return !std::ranges::equal(run_in_lockstep(what, work, blanks).result.numbers,
                               baseline.result.numbers, same);
  };
  const auto none_up_to = [&](const Suspicion& last) {
    std::vector<Overwrite> blanks;
    for (const Suspicion* s = suspicions.data(); s <= &last; ++s) blanks.push_back(s->blank);
    return !changes_result(blanks);
  };
  if (suspicions.empty() || none_up_to(suspicions.back())) return nullptr;
  return &*std::partition_point(suspicions.begin(), suspicions.end() - 1, none_up_to);
}

// An array outlives its surfaces. A launch needs a surface only if it writes the array, and needs
// this one only if there is no other.
bool may_need(const Trace& trace, size_t user, size_t end) {
  const Step &step = trace.steps[user], &release = trace.steps[end];
  if (!release.ends || *release.ends >= step.before.size() || in_order(trace, user, end))
    return false;
  if (!release.call.is_surface) return true;
  const auto is_sibling = [&](const Step& other) {
    return other.call.is_surface && other.ends == release.ends &&
           other.call.handle != release.call.handle;
  };
  return step.call.kind == CallKind::launch && !bytes_changed(step, *release.ends).empty() &&
         std::ranges::none_of(trace.steps, is_sibling);
}

std::string describe_late_use(const Trace& trace, size_t user, size_t end) {
  const bool is_object = trace.steps[end].call.kind == CallKind::destroy;
  const std::string start = fmt::format("{} uses {} that {}", name_of(trace, user),
                                        !is_object                         ? "memory"
                                        : trace.steps[end].call.is_surface ? "a surface object"
                                                                           : "a texture object",
                                        name_of(trace, end));
  if (end > user) return start + " releases while that work may still be queued.";
  std::string text = start + " has already released.";
  for (size_t step = end; step < user; ++step) {
    if (trace.steps[step].call.kind != (is_object ? CallKind::create : CallKind::allocate))
      continue;
    return text + fmt::format(" In between, {} may have been given the same {}.",
                              name_of(trace, step), is_object ? "handle" : "memory");
  }
  return text;
}

// Blanks one texel that the launch writes, in the stand-in alone, and looks at all the others.
bool fetches_own_write(const std::string& what, const Work& work, const Trace& baseline,
                       size_t launch, const StandIn& stand_in) {
  if (!stand_in.source_region || stand_in.region >= baseline.steps[launch].after.size())
    return false;
  const size_t source = *stand_in.source_region, texel_bytes = stand_in.source.bytes_each;
  std::vector<size_t> written = bytes_changed(baseline.steps[launch], source);
  std::erase_if(written, [&](size_t at) {
    return at - stand_in.source_offset >= baseline.steps[launch].after[stand_in.region].size();
  });
  if (written.empty()) return false;
  const size_t texel =
      (written[written.size() / 2] - stand_in.source_offset) / texel_bytes * texel_bytes;
  const Trace blanked =
      run_in_lockstep(what, work, {blank_range(launch, stand_in.region, texel, texel_bytes)});
  Bytes expected = baseline.steps[launch].after[source],
        actual = blanked.steps.at(launch).after.at(source);
  // A thread may fetch a texel and then overwrite that very texel.
  for (Bytes* bytes : {&expected, &actual}) {
    std::fill_n(&bytes->at(stand_in.source_offset + texel), texel_bytes, 0);
  }
  return actual != expected;
}

}  // namespace

void expect_safe_lifetimes(const std::string& what, const Work& work) {
  const Trace baseline = run_in_lockstep(what, work);
  const std::vector<Step>& steps = baseline.steps;
  std::vector<Suspicion> suspicions;
  // What was gone before the step was issued comes first: it is the plainer mistake.
  for (const bool already_gone : {true, false}) {
    for (size_t user = 0; user < steps.size(); ++user) {
      for (size_t end = 0; end < steps.size(); ++end) {
        if ((end < user) != already_gone || !may_need(baseline, user, end)) continue;
        const size_t region = steps[end].ends.value_or(0);
        suspicions.push_back(
            {blank_range(user, region, 0, steps[user].before[region].size()), end});
      }
    }
  }
  if (const Suspicion* found = first_confirmed(what, work, baseline, suspicions)) {
    const size_t user = found->blank.step, end = found->culprit;
    fail(
        end < user ? "used-after-release" : "released-in-use",
        fmt::format("{}: {}\nThe checks made it read as zero from then on, and the result changed.",
                    what, describe_late_use(baseline, user, end)),
        located(steps[end].call));
  }
  for (size_t step = 0; step < steps.size(); ++step) {
    if (!steps[step].repeats) continue;
    fail("double-release",
         fmt::format("{}: {} releases something that was released before.", what,
                     name_of(baseline, step)),
         located(baseline.steps[step].call));
  }
  pass();
}

void expect_no_fetch_of_own_writes(const std::string& what, const Work& work) {
  const Trace baseline = run_in_lockstep(what, work);
  for (size_t step = 0; step < baseline.steps.size(); ++step) {
    if (baseline.steps[step].call.kind != CallKind::launch) continue;
    for (const StandIn& stand_in : baseline.stand_ins) {
      if (!fetches_own_write(what, work, baseline, step, stand_in)) continue;
      fail(
          "fetches-own-write",
          fmt::format("{}: {} writes a texel, and also fetches it to compute other texels.\nSuch a "
                      "fetch may return the old value or the new one.",
                      what, name_of(baseline, step)),
          located(baseline.steps[step].call));
    }
  }
  pass();
}

void expect_no_stream_races(const std::string& what, const Work& work) {
  const Trace baseline = run_in_lockstep(what, work);
  std::vector<Suspicion> suspicions;
  for (size_t reader = 0; reader < baseline.steps.size(); ++reader) {
    for (size_t writer = 0; writer < baseline.steps.size(); ++writer) {
      if (!unordered(baseline, reader, writer)) continue;
      for (size_t region = 0; region < baseline.steps[reader].before.size(); ++region) {
        // Bytes that both change are left alone, since atomics may share them.
        Overwrite blank{reader, region, {}};
        std::ranges::set_difference(bytes_changed(baseline.steps[writer], region),
                                    bytes_changed(baseline.steps[reader], region),
                                    std::back_inserter(blank.offsets));
        if (!blank.offsets.empty()) suspicions.push_back({std::move(blank), writer});
      }
    }
  }
  const auto looks_finished = [&](const Suspicion& suspicion) {
    const Call& writer = baseline.steps[suspicion.culprit].call;
    return writer.kind == CallKind::copy && !writer.name.ends_with("Async") &&
           suspicion.culprit < suspicion.blank.step;
  };
  // The plainer mistakes come first.
  std::stable_partition(suspicions.begin(), suspicions.end(), std::not_fn(looks_finished));
  if (const Suspicion* found = first_confirmed(what, work, baseline, suspicions)) {
    fail(
        "stream-race",
        fmt::format("{}: {} reads what {} writes{}, and nothing puts the two in order.\n"
                    "The result depends on which of them happens first.{}",
                    what, name_of(baseline, found->blank.step), name_of(baseline, found->culprit),
                    baseline.steps[found->blank.step].call.stream ==
                            baseline.steps[found->culprit].call.stream
                        ? ""
                        : " in another stream",
                    looks_finished(*found)
                        ? "\nA copy from ordinary host memory or from the device can return before "
                          "its data have arrived, even without Async in its name."
                        : ""),
        {{"reader", baseline.steps[found->blank.step].call.id()},
         {"at", baseline.steps[found->blank.step].call.site},
         {"writer", baseline.steps[found->culprit].call.id()}});
  }
  pass();
}

void expect_overlap(const std::string& what, const Work& work) {
  const Trace trace = run_in_lockstep(what, work);
  std::vector<size_t> launches;
  for (size_t step = 0; step < trace.steps.size(); ++step) {
    if (trace.steps[step].call.kind != CallKind::launch) continue;
    if (std::ranges::any_of(launches,
                            [&](size_t earlier) { return unordered(trace, earlier, step); }))
      return pass();
    launches.push_back(step);
  }
  fail("no-overlap",
       what + ": each launch has to wait for the one before it, so no two can ever overlap.");
}

}  // namespace harness
