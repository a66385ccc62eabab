#include <texsim/control.h>

#include "channel.h"
#include "simulator.h"

namespace harness::simulator {
namespace {

int mutes = 0;

}  // namespace

void report_findings() {
  texsim::set_finding_handler([](const char* text) {
    const std::string line = text;
    const size_t rule = line.rfind('[') + 1;
    send(protocol::finding, line.substr(rule, line.size() - rule - 1) +
                                " at=" + line.substr(0, line.find(' ')) + "\n" + line);
  });
}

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

}  // namespace harness::simulator
