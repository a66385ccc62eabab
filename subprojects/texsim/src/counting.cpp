#include "counting.h"

#include <texsim/counts.h>

#include <array>
#include <map>
#include <set>

#include "device.h"
#include "kernel.h"

namespace texsim {
namespace {

constexpr size_t sector_bytes = 32;

struct Traffic {
  uint64_t bytes = 0, requests = 0, sectors = 0;

  std::string sectors_each() const {
    return requests == 0 ? "0" : format("%.2f", static_cast<double>(sectors) / requests);
  }
};

struct Totals {
  uint64_t fetches = 0, copied_bytes = 0, requests = 0, lanes = 0;
  Traffic loads, stores;

  Traffic& of(Kinds kind) { return kind == reads ? loads : stores; }
} totals;

// One instruction of one warp.
struct Requests {
  std::array<size_t, warpSize> made_by_lane{};
  std::vector<std::set<uintptr_t>> sectors;
};

// By warp and instruction, in the block that is running.
std::map<std::tuple<unsigned, const void*, int>, Requests> requests;

// The sectors of the request that the running thread now joins.
std::set<uintptr_t>& join(const void* place, int line) {
  const unsigned rank = running.accessor.thread;
  Requests& own = requests[{rank / warpSize, place, line}];
  const size_t turn = own.made_by_lane[rank % warpSize]++;
  ++totals.lanes;
  if (turn == own.sectors.size()) {
    own.sectors.emplace_back();
    ++totals.requests;
  }
  return own.sectors[turn];
}

}  // namespace

void count_access(const Access& access) {
  Traffic& traffic = totals.of(access.kind);
  std::set<uintptr_t>& sectors = join(access.caller.return_address, 0);
  traffic.bytes += access.bytes;
  traffic.requests += sectors.empty();
  const auto start = reinterpret_cast<uintptr_t>(access.start);
  for (uintptr_t at = start / sector_bytes; at * sector_bytes < start + access.bytes; ++at)
    traffic.sectors += sectors.insert(at).second;
}

void count_fetch(Site site) {
  ++totals.fetches;
  join(site.file, site.line);
}

void count_surface_access(Site site, size_t bytes, Kinds kind) {
  totals.of(kind).bytes += bytes;
  join(site.file, -site.line);
}

void count_copy(size_t bytes) { totals.copied_bytes += bytes; }

void count_block() { requests.clear(); }

std::vector<Count> count(const std::function<void()>& work) {
  cudaDeviceSynchronize();
  totals = {};
  {
    is_counting = true;
    const struct End {
      ~End() { is_counting = false; }
    } end;
    work();
    cudaDeviceSynchronize();
  }
  const uint64_t places = totals.requests * warpSize;
  const double idle = 100.0 * (places - totals.lanes) / std::max<uint64_t>(places, 1);
  return {{"fetches", std::to_string(totals.fetches)},
          {"bytes loaded", std::to_string(totals.loads.bytes)},
          {"bytes stored", std::to_string(totals.stores.bytes)},
          {"bytes copied", std::to_string(totals.copied_bytes)},
          {"sectors a load", totals.loads.sectors_each()},
          {"sectors a store", totals.stores.sectors_each()},
          {"idle lanes", places == 0 ? "0" : format("%.0f%%", idle)}};
}

}  // namespace texsim
