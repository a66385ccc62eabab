// The judge's end of protocol.h: what one run of the checks said.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "failure.h"

namespace workbook {

struct TestCase {
  bool held = false, skipped = false;
  Failure failure{};  // the first
  std::string picture{}, name{};
};

// The first names what was counted, and has no value.
using Counts = std::vector<std::pair<std::string, std::string>>;

struct Report {
  std::string doing;  // the last thing begun
  std::vector<TestCase> cases;
  std::vector<Failure> findings;
  Counts counts;
};

Report parse_report(std::string_view bytes);

}  // namespace workbook
