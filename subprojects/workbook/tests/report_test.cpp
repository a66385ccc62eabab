#include "report.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "protocol.h"

using namespace workbook;
using protocol::framed;

TEST_CASE("whole messages arrive with any bytes in them, and one that is cut short does not") {
  std::mt19937 engine(3);  // NOLINT(bugprone-random-generator-seed): a test has to repeat
  const auto noise = [&] {
    std::string bytes(engine() % 40, '\0');
    for (char& byte : bytes)
      byte = engine() % 2 ? "h0:b19\n="[engine() % 8] : static_cast<char>(engine());
    return bytes;
  };
  for (int round = 0; round < 300; ++round) {
    std::string bytes = framed(protocol::begun, "1");
    std::vector<std::string> findings(engine() % 5);
    for (std::string& text : findings)
      bytes +=
          framed(protocol::finding, to_message({"finding", text = noise(), {{"at", noise()}}}));
    const std::string last = framed(protocol::held, noise());

    const Report cut = parse_report(bytes + last.substr(0, engine() % last.size()));
    CHECK(std::ranges::equal(cut.findings, findings, {}, &Failure::text));
    CHECK_FALSE(cut.cases.at(0).held);
    CHECK(parse_report(bytes + last + noise()).cases.at(0).held);
  }
  CHECK(protocol::messages_in("h99999999999999999999999:").empty());
}
