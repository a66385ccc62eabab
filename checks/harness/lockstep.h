// Runs a learner's function with all the luck on its side, so that every run is the same on any
// device. Each launch and copy runs alone. Nothing is freed or destroyed before the end. Each
// texture reads a stand-in: a private copy of its resource, made afresh before every launch.
//
// A second run can then overwrite chosen bytes for the length of one step. If CUDA gives the step
// no right to rely on them and the result changes, the program is wrong, and a right one never
// notices.
#pragma once

#include <optional>

#include "device_memory.h"
#include "expect.h"
#include "order.h"

namespace harness {

// The name of the step in which the program itself writes to pinned memory.
inline constexpr std::string_view host_write = "host";

// Allocations, stand-ins and the variables that are copied to are "regions". They are numbered as
// they appear, and so are steps, so the numbers of one run hold for the next.
struct Step {
  Call call;
  Order::Steps follows;
  std::vector<Bytes> before{}, after{};  // of work: every region
  std::optional<size_t> ends{};          // the region that it frees, or that its object reaches
  bool repeats = false;                  // what it releases was released before

  auto members() { return std::tie(call, follows, before, after, ends, repeats); }
};

struct StandIn {
  size_t region;
  Texels source;
  std::optional<size_t> source_region;
  size_t source_offset;
};

struct Trace {
  Values result;
  std::vector<Step> steps;
  std::vector<StandIn> stand_ins;

  auto members() { return std::tie(result, steps, stand_ins); }
};

struct Overwrite {
  size_t step, region;
  std::vector<size_t> offsets;
  // One for each offset, or none for zeros. Only zeros are undone, since a step may write where it
  // was given other values.
  Bytes bytes{};
};

Trace run_in_lockstep(const std::string& what, const Work& work,
                      const std::vector<Overwrite>& overwrites = {});

}  // namespace harness
