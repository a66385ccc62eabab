#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
#include <texsim/control.h>

#include <map>
#include <string>
#include <vector>

#include "scenario.h"

namespace {

std::map<std::string, void (*)()>& scenarios() {
  static std::map<std::string, void (*)()> all;
  return all;
}

std::vector<std::string> findings;

}  // namespace

Scenario::Scenario(const char* name, void (*run)()) { scenarios()[name] = run; }

size_t take_findings(const char* words) {
  return std::erase_if(findings,
                       [&](const std::string& text) { return text.find(words) != text.npos; });
}

void expect(bool holds, const char* text, const char* file, int line) {
  const std::string place = std::string(file) + ":" + std::to_string(line) + ": " + text;
  CHECK_MESSAGE(holds, place);
}

void expect_finding(const char* rule, const char* file, int line, const char* words) {
  const std::string place = std::string(file) + ":" + std::to_string(line) + ": ";
  INFO(place);
  for (size_t i = 1; i < findings.size(); ++i) FAIL_CHECK(findings[i - 1], "\n", findings[i]);
  REQUIRE(!findings.empty());
  CHECK_MESSAGE(findings[0].find(words) != std::string::npos, findings[0]);
  CHECK(findings[0].substr(0, place.size()) == place);
  CHECK(findings[0].substr(findings[0].rfind('[')) == "[" + std::string(rule) + "]");
  findings.clear();
}

TEST_CASE("runtime") {
  texsim::set_finding_handler([](const texsim::Finding& f) { findings.emplace_back(f.text); });
  for (const auto& scenario : scenarios()) {
    SUBCASE(scenario.first.c_str()) {
      texsim::restart_device();
      findings.clear();
      scenario.second();
      cudaDeviceReset();
      for (const std::string& unexpected : findings) FAIL_CHECK(unexpected);
    }
  }
  texsim::set_finding_handler(nullptr);
}
