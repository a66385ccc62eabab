#include "report.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "protocol.h"

using namespace workbook;

namespace {

std::string message(const std::string& token, char kind, const std::string& text) {
  return token.substr(0, protocol::label_bytes) + kind + std::to_string(text.size()) + ":" + text;
}

}  // namespace

TEST_CASE("messages come through any noise, and only whole ones with the token count") {
  std::mt19937 engine(3);  // NOLINT(bugprone-random-generator-seed): a test has to repeat
  const auto noise = [&] {
    std::string bytes(engine() % 40, '\0');
    for (char& byte : bytes)
      byte = engine() % 2 ? "k0:f19"[engine() % 6] : static_cast<char>(engine());
    return bytes;
  };
  const std::string token = make_token();
  REQUIRE(token.size() == protocol::token_bytes);
  const std::string proof = token.substr(protocol::label_bytes);
  for (int round = 0; round < 300; ++round) {
    std::string bytes = noise() + message(make_token(), protocol::passed, proof) +
                        message(token, protocol::passed, noise());
    std::vector<std::string> findings(engine() % 5);
    for (std::string& finding : findings)
      bytes += message(token, protocol::finding, "rule\n" + (finding = noise())) + noise();
    const std::string last = message(token, protocol::passed, proof);

    const Report cut = parse_report(bytes + last.substr(0, engine() % last.size()), token);
    CHECK(std::ranges::equal(cut.findings, findings, {}, &Failure::text));
    CHECK_FALSE(cut.passed);
    CHECK(parse_report(bytes + last, token).passed);
  }
  CHECK_FALSE(
      parse_report(token.substr(0, protocol::label_bytes) + "k99999999999999999999999:", token)
          .passed);
}
