// Where a checked program starts. The linker sends the start-up code here instead of to the
// learner's main(), so one build serves to show the symptom and to run the checks. The auditor
// starts here too.
#include <dlfcn.h>
#include <doctest/doctest.h>

#include <cstdio>
#include <optional>
#include <string>

#include "channel.h"
#include "device_memory.h"
#include "expect.h"
#include "inputs.h"
#include "simulator.h"

namespace harness {
namespace {

// Gives each test case its own inputs, so that it is the same when it runs alone, and tells the
// judge how the run goes.
class Listener : public doctest::IReporter {
 public:
  static inline uint64_t seed = 1;

  explicit Listener(const doctest::ContextOptions&) {}

  void test_case_start(const doctest::TestCaseData& test) override {
    begin(test);
    number_.emplace("check", started_);
    seed_inputs(seed << 8 | started_);
    seek_test_case(started_);
    simulator::take_error();
    send(protocol::doing, "the check \"" + name_ + "\"");
  }
  void test_case_skipped(const doctest::TestCaseData& test) override {
    begin(test);
    send(protocol::skipped);
  }
  void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
    // A case that demands nothing holds nothing.
    if (stats.testCaseSuccess && stats.numAssertsCurrentTest > 0) return send(protocol::held);
    note_failed_check();
  }
  void log_assert(const doctest::AssertData& assertion) override {
    if (assertion.m_failed) failed(std::string(assertion.m_expr) + " does not hold");
  }
  void test_case_exception(const doctest::TestCaseException& error) override {
    failed(error.error_string.c_str());
  }

  void log_message(const doctest::MessageData&) override {}
  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}

 private:
  void begin(const doctest::TestCaseData& test) {
    name_ = test.m_name;
    send(protocol::begun, std::to_string(++started_));
    send(protocol::named, name_);
  }
  void failed(const std::string& why) const {
    send(protocol::failure, "assertion\nThe check \"" + name_ + "\" failed: " + why + ".");
  }

  std::string name_;
  int started_ = 0;
  std::optional<Field> number_;
};

// A reset would take the checks' own memory and objects with it, so they cannot carry on.
cudaError_t refuse_reset(Call& call, const Proceed& proceed) {
  if (call.kind != CallKind::reset) return proceed();
  fail("device-reset",
       "The function calls cudaDeviceReset, which also destroys all that its caller has on the "
       "device.\nRelease what it made one by one, and leave any reset to main().");
}

// After the seed come doctest's own options.
int run_checks(int argc, char** argv) {
  Listener::seed = std::stoull(argv[0]);
  const Interceptor poison(poison_allocations), no_reset(refuse_reset);
  doctest::registerReporter<Listener>("judge", 0, false);
  return doctest::Context(argc, argv).run();
}

int run_main(char** argv) {
  const auto main = reinterpret_cast<int (*)(int, char**)>(dlsym(RTLD_DEFAULT, "main"));
  if (main == nullptr) {
    std::fputs("The program has no main().\n", stderr);
    return 1;
  }
  argv[1] = nullptr;
  return main(1, argv);
}

}  // namespace
}  // namespace harness

extern "C" int __wrap_main(int argc, char** argv) {
  // Keeps stdout in order with stderr, and keeps what was printed before a crash.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  harness::simulator::report_findings();
  const std::string mode = argc > 2 ? argv[1] : protocol::run_main;
  if (mode == protocol::run_audit) harness::read_transcript();
  return mode == protocol::run_main ? harness::run_main(argv)
                                    : harness::run_checks(argc - 2, argv + 2);
}
