#include "simulator.h"

namespace harness::simulator {

void report_findings() {}
std::string take_error() { return ""; }
Muted::Muted() = default;
Muted::~Muted() = default;
void forget_writes(const Memory&) {}
void name_memory(const void*, const char*) {}
std::vector<Fetch> fetches_during(const std::function<void()>&) { return {}; }
void send_counts(const std::string&, const std::function<void()>&) {}
double busy_lanes_during(const std::function<void()>&) { return 0; }
std::string call_site() { return ""; }

}  // namespace harness::simulator
