#include "expect.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "channel.h"
#include "comparison.h"
#include "diagnosis.h"
#include "simulator.h"

namespace harness {
namespace {

// Notes the first of the program's calls that fails.
struct Refusal {
  Call call;
  std::string error;

  auto members() { return std::tie(call, error); }

  Interceptor::Handler watch() {
    return [this](Call& next, const Proceed& proceed) {
      const cudaError_t status = proceed();
      if (status != cudaSuccess && status != cudaErrorNotReady && error.empty())
        *this = {next, cudaGetErrorName(status)};
      return status;
    };
  }

  Fields fields() const {
    return error.empty() ? Fields{} : Fields{{"call", call.id()}, {"error", error}};
  }

  std::string remark() const {
    return error.empty()
               ? ""
               : fmt::format("\n\nOn the way, {} failed with {}, and the program carried on.",
                             call.described(), error);
  }
};

struct Attempt {
  bool threw = false;
  Values result;

  auto members() { return std::tie(threw, result); }
};

Attempt run_with_faults(const std::string& what, const Work& work) {
  return observe([&] {
    send(protocol::doing, what);
    const simulator::Muted muted;
    Attempt attempt;
    try {
      attempt.result = work();
    } catch (...) {
      attempt.threw = true;
    }
    cudaDeviceSynchronize();
    cudaGetLastError();
    return attempt;
  });
}

// What one call of the function has made and not released.
struct Holdings {
  std::string what;
  std::vector<Call> live{};

  auto members() { return std::tie(what, live); }

  Interceptor::Handler watch() {
    return [this](Call& call, const Proceed& proceed) {
      const cudaError_t status = proceed();
      if (status != cudaSuccess) return status;
      if (call.kind == CallKind::create ||
          (call.kind == CallKind::allocate && call.memory.address)) {
        live.push_back(call);
      } else if (call.kind == CallKind::release || call.kind == CallKind::destroy) {
        std::erase_if(live, [&](const Call& made) {
          return made.memory.address == call.memory.address && made.handle == call.handle &&
                 made.is_surface == call.is_surface;
        });
      }
      return status;
    };
  }
};

// Of any call so far, since a static cache leaks in the first alone, and a branch on some inputs.
Holdings first_leak;

Values run_here(const std::string& what, const Work& work) {
  send(protocol::doing, what);
  Values result;
  Refusal refusal;
  Holdings holdings{what};
  const Interceptor watch(refusal.watch()), count(holdings.watch());
  try {
    result = work();
  } catch (const Violation& violation) {
    fail(violation.code, what + " " + violation.text);
  } catch (const std::exception& error) {
    fail("threw", fmt::format("{} threw an exception:\n{}", what, error.what()), refusal.fields());
  } catch (const doctest::detail::TestFailureException&) {
    throw;
  } catch (...) {
    fail("threw", what + " threw an exception that is not a std::exception.", refusal.fields());
  }
  if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
    const char* error = cudaGetErrorName(status);
    fail("kernel-fault",
         fmt::format("{} returned, but one of its kernels faulted: {}.", what, error),
         {{"error", error}});
  }
  if (first_leak.live.empty()) first_leak = holdings;
  return result;
}

}  // namespace

Values run(const std::string& what, const Work& work) {
  return observe([&] { return run_here(what, work); });
}

std::vector<Call> calls_of(const std::string& what, const Work& work) {
  return observe([&] {
    std::vector<Call> calls;
    const Interceptor log([&](Call& call, const Proceed& proceed) {
      const cudaError_t status = proceed();
      if (status == cudaSuccess) calls.push_back(call);
      return status;
    });
    run(what, work);
    return calls;
  });
}

bool throws(const std::string& what, const Work& work) { return run_with_faults(what, work).threw; }

void expect_change(const std::string& what, const Work& work, const Interceptor::Handler& fault,
                   const std::string& meanwhile, const std::string& code, const std::string& text) {
  // The run with the fault comes first: a result left behind by a real run could pass for its own.
  Attempt attempt;
  {
    const Interceptor inject_fault(fault);
    attempt = run_with_faults(what + ", while the checks " + meanwhile, work);
  }
  const Values real = run(what, work);
  if (!attempt.threw && attempt.result.numbers == real.numbers) fail(code, what + " " + text);
  pass();
}

void expect_result(const std::string& what, const Work& work, Shape shape,
                   const Reference& reference, double tolerance,
                   const std::vector<Suspect>& suspects) {
  Refusal refusal;
  const Interceptor watch(refusal.watch());
  Values result = run(what, work);
  refusal = observe([&] { return refusal; });
  Fields fields = refusal.fields();
  if (result.numbers.size() != shape.count()) {
    fail("wrong-count",
         fmt::format("{}: expected {} values, got {}.{}", what, shape.count(),
                     result.numbers.size(), refusal.remark()),
         fields);
  }
  const Comparison comparison(Grid(shape, std::move(result)), reference, tolerance, suspects);
  if (comparison.wrong.empty()) return pass();
  if (needs_picture(shape)) send(protocol::picture, draw(comparison));
  const Patterns patterns = diagnose(comparison);
  for (const Pattern& pattern : patterns) fields.emplace("pattern", pattern.code);
  fields.insert({{"shape", to_string(shape)}, {"wrong", std::to_string(comparison.wrong.size())}});
  fail("wrong-values", what + ": " + describe(comparison, patterns) + refusal.remark(), fields);
}

void expect_no_leaks(const std::string& what, const Work& work) {
  run(what, work);
  const auto [culprit, live] = observe([] { return first_leak; });
  if (live.empty()) return pass();
  fail("leak",
       fmt::format("{} leaks: it never releases what {} gave it{}.", culprit, live[0].described(),
                   live.size() > 1 ? fmt::format(", and {} more", live.size() - 1) : ""),
       located(live[0]));
}

void expect_failures_reported(const std::string& what, const Work& work, CallKind kind) {
  std::vector<Call> targets = calls_of(what, work);
  std::erase_if(targets, [&](const Call& call) { return call.kind != kind; });
  for (size_t target = 0; target < targets.size(); ++target) {
    size_t seen = 0;
    cudaError_t last_error = cudaSuccess;
    bool launched_anyway = false;
    const Interceptor refuse([&](Call& call, const Proceed& proceed) {
      if (call.kind == kind && seen++ == target) return last_error = cudaErrorInvalidValue;
      // The check after a later launch would report the error too, but as that launch's own.
      launched_anyway |= seen > target && call.kind == CallKind::launch && kind != CallKind::launch;
      if (call.kind != CallKind::last_error || last_error == cudaSuccess) return proceed();
      return call.name == "cudaGetLastError" ? std::exchange(last_error, cudaSuccess) : last_error;
    });
    const std::string name = targets[target].described();
    if (!throws(fmt::format("{}, while the checks make {} fail", what, name), work) ||
        observe([&] { return launched_anyway; })) {
      fail("failure-ignored",
           fmt::format(
               "{}: the checks made {} fail, and the function carried on as if it had worked.\n"
               "A failure has to reach the caller, as an exception.",
               what, name),
           located(targets[target]));
    }
  }
  pass();
}

}  // namespace harness
