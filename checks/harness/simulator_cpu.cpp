#include <texsim/control.h>
#include <texsim/counts.h>

#include <algorithm>
#include <set>
#include <utility>

#include "channel.h"
#include "failure.h"
#include "simulator.h"

namespace harness::simulator {
namespace {

int mutes = 0;
std::string first_error;
std::set<std::string> findings_sent;

std::string place(const char* file, int line) {
  if (file == nullptr) return "";
  const std::string path = file;
  return path.substr(path.rfind('/') + 1) + ":" + std::to_string(line);
}

void report(const texsim::Finding& finding) {
  constexpr const char* severities[] = {"warning", "error", "not-covered"};
  const workbook::Failure failure{"finding",
                                  finding.text,
                                  {{"rule", finding.rule},
                                   {"severity", severities[static_cast<int>(finding.severity)]},
                                   {"at", place(finding.file, finding.line)}}};
  if (finding.severity == texsim::Severity::error && first_error.empty())
    first_error = to_message(failure);
  if (findings_sent.insert(failure.signature()).second)
    send(protocol::finding, to_message(failure));
}

}  // namespace

void report_findings() { texsim::set_finding_handler(report); }

std::string take_error() { return std::exchange(first_error, ""); }

Muted::Muted() {
  if (mutes++ == 0) texsim::set_findings_enabled(false);
}

Muted::~Muted() {
  if (--mutes == 0) texsim::set_findings_enabled(true);
}

void forget_writes(const Memory& memory) {
  if (memory.kind == MemoryKind::array) {
    texsim::forget_writes(static_cast<cudaArray_const_t>(memory.address));
  } else {
    texsim::forget_writes(static_cast<const void*>(memory.address));
  }
}

void name_memory(const void* address, const char* name) { texsim::name_allocation(address, name); }

std::vector<Fetch> fetches_during(const std::function<void()>& work) {
  static std::vector<Fetch> fetches;
  // Far more than any chapter allows, and few enough to send.
  constexpr size_t most = 1 << 20;
  fetches.clear();
  texsim::set_fetch_observer([](const texsim::Fetch& fetch) {
    if (fetches.size() < most) fetches.push_back({fetch.block, fetch.x, fetch.y, fetch.z});
  });
  work();
  texsim::set_fetch_observer(nullptr);
  return fetches;
}

void send_counts(const std::string& what, const std::function<void()>& work) {
  const std::vector<texsim::Count> counts = texsim::count(work);
  send(protocol::count, what + "\n");
  for (const auto& [name, value] : counts) send(protocol::count, (name + "\n").append(value));
}

double busy_lanes_during(const std::function<void()>& work) {
  const texsim::Lanes before = texsim::lane_count();
  work();
  const texsim::Lanes after = texsim::lane_count();
  return static_cast<double>(after.busy - before.busy) / std::max(after.warps - before.warps, 1ULL);
}

std::string call_site() { return place(texsim::call_site().file, texsim::call_site().line); }

}  // namespace harness::simulator
