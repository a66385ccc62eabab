#include "simulator.h"

namespace harness::simulator {

void report_findings() {}
Muted::Muted() = default;
Muted::~Muted() = default;
void forget_writes(const Memory&) {}

}  // namespace harness::simulator
