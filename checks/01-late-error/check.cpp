#include <algorithm>
#include <optional>

#include "harness.h"

using namespace harness;

std::vector<float> analyse(const std::vector<float>& signal, const std::vector<float>& gains);

namespace {

Work random_analysis() {
  return [signal = random_values<float>(40, -5, 5), gains = random_values<float>(40, 1, 2)] {
    return analyse(signal, gains);
  };
}

// Makes one launch go wrong, as the hardware would report it, and returns the first call that the
// program makes after that launch to which the error is visible, or else the next launch.
Call first_to_hear(int bad_launch, const std::string& name, bool refused) {
  const cudaError_t error = refused ? cudaErrorInvalidValue : cudaErrorIllegalAddress;
  std::optional<Call> first;
  int launches = 0;
  bool carried_on = false;
  const Interceptor inject_fault([&](Call& call, const Proceed& proceed) {
    const bool after = launches > bad_launch;
    launches += call.kind == CallKind::launch;
    // A fault shows in cudaGetLastError only once a call that waits has met it.
    const bool hears = after && (call.kind == CallKind::last_error ? refused || first : !refused);
    carried_on |= first && (call.kind == CallKind::launch || call.kind == CallKind::copy);
    if (!first && after && (hears || call.kind == CallKind::launch)) first = call;
    return hears ? error : proceed();
  });
  if (!throws("analyse(), while the checks make a kernel fail", random_analysis()) || !first) {
    fail("failure-ignored", fmt::format("The checks made {} {}, and analyse() threw no exception.",
                                        name, refused ? "be refused" : "fault"));
  }
  if (carried_on && first->kind != CallKind::launch && first->kind != CallKind::copy) {
    fail("carried-on",
         fmt::format(
             "The values are right. But the checks made {} {}, {} returned the error, and the "
             "program carried on.\nThe failure has to reach the caller, as an exception.",
             name, refused ? "be refused" : "fault", first->described()));
  }
  return *first;
}

void expect_analysis(int count) {
  const auto signal = random_values<float>(count, -5, 5);
  const auto gains = random_values<float>(count, 1, 2);
  const auto at = [&](int i) -> double { return signal[std::clamp(i, 0, count - 1)]; };
  expect_result(
      fmt::format("analyse() on {} samples", count), [&] { return analyse(signal, gains); },
      {count, 2},
      [&](At p) {
        return p.y == 0 ? (at(p.x - 1) + at(p.x) + at(p.x + 1)) / 3
                        : gains[p.x] * (at(p.x + 1) - at(p.x - 1)) / 2;
      },
      1e-5);
}

}  // namespace

TEST_CASE("both rows are right") {
  for (const int count : lengths()) expect_analysis(count);
}

TEST_CASE("the signal is read through a texture, and all is released") {
  const auto gains = random_values<float>(40, 1, 2);
  expect_texture_use("analyse()", random_values<float>(40, -5, 5),
                     [&](const auto& input) { return analyse(input, gains); });
  expect_no_leaks("analyse()", random_analysis());
}

TEST_CASE("each kernel's error is reported where it arises") {
  auto launches = calls_of("analyse()", random_analysis());
  std::erase_if(launches, [](const Call& call) { return call.kind != CallKind::launch; });
  for (int launch = 0; launch < std::ssize(launches); ++launch) {
    const std::string name = launches[launch].described();
    if (const Call call = observe([&] { return first_to_hear(launch, name, false); });
        call.kind != CallKind::synchronize) {
      fail("late-error",
           fmt::format("The values are right. But the checks made {} fault, and the error came out "
                       "of {}, which had nothing to do with it.",
                       name, call.described()),
           located(call));
    }
    if (observe([&] { return first_to_hear(launch, name, true); }).kind != CallKind::last_error) {
      fail("launch-unchecked",
           fmt::format("The values are right. But the checks had {} refused, and the program went "
                       "on to the next launch without asking.",
                       name));
    }
  }
  pass();
}

TEST_CASE("a long signal") {
  require_earlier_checks();
  expect_analysis(past_16_bits);
}
