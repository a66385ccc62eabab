#include "report.h"

#include "protocol.h"

namespace workbook {

Report parse_report(std::string_view bytes) {
  constexpr size_t most = 1000;
  Report report;
  for (const auto& [kind, text] : protocol::messages_in(bytes)) {
    if (kind == protocol::doing) report.doing = text;
    if (kind == protocol::finding && report.findings.size() < most)
      report.findings.push_back(from_message(text));
    if (const size_t end = text.find('\n'); kind == protocol::count && report.counts.size() < most)
      report.counts.emplace_back(text.substr(0, end), text.substr(end + 1));
    if (kind == protocol::begun && report.cases.size() < most) report.cases.emplace_back();
    if (report.cases.empty()) continue;
    TestCase& current = report.cases.back();
    if (kind == protocol::named) current.name = text;
    current.held |= kind == protocol::held;
    current.skipped |= kind == protocol::skipped;
    if (kind == protocol::failure && !current.failure) current.failure = from_message(text);
    if (kind == protocol::picture) current.picture = text;
  }
  return report;
}

}  // namespace workbook
