// The checks' end of protocol.h.
#pragma once

#include <string_view>

#include "protocol.h"

namespace harness {

void send(protocol::Kind kind, std::string_view text = {});

// Makes this process the auditor.
void read_transcript();
bool is_auditor();

// For the auditor: goes to what was sent during this test case.
void seek_test_case(int number);
// Its next observation. If the learner's process failed the case or ended, so does this.
std::string_view next_observation();

}  // namespace harness
