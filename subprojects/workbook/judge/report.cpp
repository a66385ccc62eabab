#include "report.h"

#include <fmt/format.h>

#include <charconv>
#include <random>

#include "protocol.h"

namespace workbook {
namespace {

Failure failure_in(std::string_view message) {
  const size_t end = message.find('\n');
  return parse_failure(std::string(message.substr(0, end)), std::string(message.substr(end + 1)));
}

}  // namespace

std::string make_token() {
  std::random_device source;
  std::string token;
  while (token.size() < protocol::token_bytes) token += fmt::format("{:08x}", source());
  return token;
}

Report parse_report(std::string_view bytes, std::string_view token) {
  const std::string_view label = token.substr(0, protocol::label_bytes);
  Report report;
  for (size_t start = 0; (start = bytes.find(label)) != std::string_view::npos;) {
    bytes.remove_prefix(start + label.size());
    if (bytes.empty()) break;
    const char kind = bytes[0];
    size_t size = 0;
    const auto [colon, error] = std::from_chars(bytes.begin() + 1, bytes.end(), size);
    const std::string_view rest(colon, bytes.end());
    if (error != std::errc{} || !rest.starts_with(':') || size >= rest.size()) continue;
    const std::string_view text = rest.substr(1, size);
    bytes = rest.substr(1 + size);

    if (kind == protocol::doing) report.doing = text;
    if (kind == protocol::failure && !report.failure) report.failure = failure_in(text);
    if (kind == protocol::picture) report.picture = text;
    if (kind == protocol::finding) report.findings.push_back(failure_in(text));
    if (kind == protocol::passed && text == token.substr(label.size())) report.passed = true;
  }
  return report;
}

}  // namespace workbook
