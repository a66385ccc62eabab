// The runner's end of protocol.h: what a checked program told us.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "failure.h"

namespace workbook {

struct Report {
  std::string doing;  // the last thing begun
  Failure failure;    // the first
  std::string picture;
  std::vector<Failure> findings;
  bool passed = false;
};

std::string make_token();

// Bytes that are not part of a whole message with this token are ignored.
Report parse_report(std::string_view bytes, std::string_view token);

}  // namespace workbook
