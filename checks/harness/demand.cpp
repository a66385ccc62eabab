#include "demand.h"

#include <doctest/doctest.h>

#include <cstdlib>

#include "channel.h"

namespace harness {
namespace {

Fields in_scope;

}  // namespace

void fail(const std::string& code, const std::string& text, Fields fields) {
  fields.insert(in_scope.begin(), in_scope.end());
  send(protocol::failure, workbook::Failure{code, text, fields}.signature() + "\n" + text);
  const doctest::TestCaseData& test = *doctest::getContextOptions()->currentTest;
  ADD_FAIL_AT(test.m_file.c_str(), test.m_line, text);
  std::abort();  // not reached: that throws
}

void pass() { CHECK_MESSAGE(true, "the demand is met"); }

Field::Field(const std::string& key, const std::string& value)
    : entry_(in_scope.emplace(key, value)) {}

Field::~Field() { in_scope.erase(entry_); }

}  // namespace harness
