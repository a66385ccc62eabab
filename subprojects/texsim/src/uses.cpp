#include "uses.h"

#include <algorithm>

#include "device.h"

namespace texsim {
namespace {

// Only a program that never waits gets this far.
constexpr size_t max_uses = 4096;

bool conflict(unsigned a, unsigned b) {
  return ((a | b) & writes) != 0 || (a | b) == (reads | updates);
}

// The part of `runs` that first conflicts with `run`, or one with no kinds.
Run first_conflict(const Runs& runs, const Run& run) {
  auto other = std::partition_point(runs.begin(), runs.end(),
                                    [&](const Run& earlier) { return earlier.end <= run.begin; });
  for (; other != runs.end() && other->begin < run.end; ++other) {
    if (conflict(other->kinds, run.kinds))
      return {std::max(other->begin, run.begin), other->end, other->kinds};
  }
  return {};
}

void report_race(const Memory& memory, Site site, const char* what, unsigned kinds,
                 const Use& other, const Run& overlap, const char* missing) {
  report(rule::stream_race, site,
         format("%s %s byte %zu of %s, which the %s at %s %s; %s", what, verb_for(kinds),
                overlap.begin, memory.describe().c_str(), other.what, describe(other.site).c_str(),
                verb_for(overlap.kinds), missing));
}

bool races_with_host(const Memory& memory, const Use& use, const Run& run, const Trace& trace) {
  const Run overlap = first_conflict(use.runs, run);
  if (overlap.kinds != 0)
    report_race(memory, trace.site(use.site), "the host", run.kinds, use, overlap,
                "the host has not waited for that, so either can come first");
  return overlap.kinds != 0;
}

bool races_with_finished_work(const Memory& memory, const Run& run, const Trace& trace) {
  return std::ranges::any_of(memory.uses, [&](const Use& use) {
    return !host_clock().includes(use.stamp) && races_with_host(memory, use, run, trace);
  });
}

// Whether no work, queued or yet to come, can be unordered with this.
bool is_before_all_work(Stamp stamp) {
  // The queue comes last, as this is asked of every use at every launch.
  return host_clock().includes(stamp) && !has_host_threads() &&
         std::ranges::all_of(device().pending,
                             [&](const auto& work) { return work->clock.includes(stamp); });
}

// The finding is at the one that the program asked for last, whichever ran last here.
bool races(const Memory& memory, const Use& a, const Use& b) {
  if (a.stamp.issued_at < b.stamp.issued_at) return races(memory, b, a);
  for (const Run& run : a.runs) {
    const Run overlap = first_conflict(b.runs, run);
    if (overlap.kinds == 0) continue;
    report_race(memory, a.site, format("this %s", a.what).c_str(), run.kinds, b, overlap,
                "they are in different streams, and no event or wait puts one before the other");
    return true;
  }
  return false;
}

}  // namespace

void add_use(Memory& memory, Runs runs) {
  if (runs.empty() || !findings_enabled()) return;
  Work& work = *device().running_work;
  Use use{work.stamp, work.what, work.site, std::move(runs)};
  for (const Use& other : memory.uses) {
    if (!work.has_raced && !work.clock.includes(other.stamp))
      work.has_raced = races(memory, use, other);
  }
  for (const HostUse& host : memory.host_uses) {
    if (!work.has_raced && work.stamp.issued_at < host.work_issued)
      work.has_raced = races_with_host(memory, use, host.run, host.trace);
  }
  const auto oldest_work = device().pending.front()->stamp.issued_at;
  std::erase_if(memory.host_uses,
                [&](const HostUse& old) { return old.work_issued <= oldest_work; });
  std::erase_if(memory.uses, [&](const Use& old) {
    return work.clock.includes(old.stamp) &&
           (old.runs == use.runs || is_before_all_work(old.stamp));
  });
  if (memory.uses.size() == max_uses) memory.uses.erase(memory.uses.begin());
  memory.uses.push_back(std::move(use));
}

void add_host_use(Memory& memory, const Access& access) {
  if (!findings_enabled()) return;
  const auto offset = static_cast<size_t>(access.start - memory.base);
  const Run run{offset, offset + access.bytes, access.kind};
  if (device().running_work) return add_use(memory, {run});  // A host function in a stream.

  // A loop makes one record for each of its accesses, and one finding.
  auto& recent = memory.host_uses;
  for (auto use = recent.rbegin(); use != recent.rend() && use - recent.rbegin() < 8; ++use) {
    const bool continues = use->trace.innermost() == access.caller.return_address &&
                           use->work_issued == device().work_issued && use->run.kinds == run.kinds;
    if (!continues || run.begin < use->run.begin || run.begin > use->run.end) continue;
    use->run.end = std::max(use->run.end, run.end);
    use->has_raced = use->has_raced || races_with_finished_work(memory, run, use->trace);
    return;
  }
  const Trace trace(access.caller);
  recent.push_back(
      {device().work_issued, trace, run, races_with_finished_work(memory, run, trace)});
}

bool is_contested(const Memory& memory) {
  const Work& work = *device().running_work;
  const auto is_unordered = [&](const std::shared_ptr<Work>& other) {
    return other->run && !work.clock.includes(other->stamp) && !other->clock.includes(work.stamp);
  };
  return !work.is_awaited || has_host_threads() || !memory.host_uses.empty() ||
         std::ranges::any_of(device().pending, is_unordered) ||
         std::ranges::any_of(memory.uses,
                             [&](const Use& use) { return !work.clock.includes(use.stamp); });
}

bool is_settled(const Memory& memory) {
  return device().pending.empty() && std::ranges::all_of(memory.uses, [](const Use& use) {
           return host_clock().includes(use.stamp);
         });
}

}  // namespace texsim
