#include "demand.h"

#include <doctest/doctest.h>

#include <cstdlib>

#include "observe.h"
#include "simulator.h"

namespace harness {
namespace {

Fields in_scope;
bool any_failed = false;

}  // namespace

void fail(const std::string& code, const std::string& text, Fields fields) {
  for (const auto& field : in_scope) {
    if (!fields.contains(field.first)) fields.insert(field);
  }
  send(protocol::failure, workbook::to_message({code, text, fields}));
  const doctest::TestCaseData& test = *doctest::getContextOptions()->currentTest;
  // As REQUIRE does, but at the check's line. The JUnit reporter would pass over an ADD_FAIL_AT.
  doctest::detail::ResultBuilder demand(doctest::assertType::DT_REQUIRE, test.m_file.c_str(),
                                        static_cast<int>(test.m_line), "the demand");
  demand.setResult({false, text.c_str()});
  demand.log();
  demand.react();
  std::abort();  // not reached: that throws
}

void pass() {
  const std::string error = observe(simulator::take_error);
  if (!error.empty()) {
    const workbook::Failure finding = workbook::from_message(error);
    fail("illegal", finding.text, finding.fields);
  }
  CHECK(error.empty());
}

void require_earlier_checks() {
  if (any_failed) fail("not-tried", "This check waits until those before it hold.");
}

void note_failed_check() { any_failed = true; }

Field::Field(const std::string& key, const std::string& value)
    : entry_(in_scope.emplace(key, value)) {}

Field::~Field() { in_scope.erase(entry_); }

}  // namespace harness
