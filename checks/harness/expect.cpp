#include "expect.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "channel.h"
#include "comparison.h"
#include "device_memory.h"
#include "diagnosis.h"
#include "simulator.h"

namespace harness {
namespace {

// Notes the first of the program's calls that fails.
class FirstRefusal {
 public:
  Fields fields() const {
    return call_ ? Fields{{"call", call_->id()}, {"error", error_}} : Fields{};
  }

  std::string remark() const {
    return call_ ? fmt::format("\n\nOn the way, {} failed with {}, and the program carried on.",
                               call_->name, error_)
                 : "";
  }

 private:
  std::optional<Call> call_;
  std::string error_;
  Interceptor watch_{[this](Call& call, const Proceed& proceed) {
    const cudaError_t status = proceed();
    if (status == cudaSuccess || status == cudaErrorNotReady || call_) return status;
    call_ = call;
    error_ = cudaGetErrorName(status);
    return status;
  }};
};

// The result, or nothing if the work threw.
std::optional<Values> run_with_faults(const std::string& what, const Work& work) {
  send(protocol::doing, what);
  const simulator::Muted muted;
  std::optional<Values> result;
  try {
    result = work();
  } catch (...) {
    result.reset();
  }
  cudaDeviceSynchronize();
  cudaGetLastError();
  return result;
}

std::optional<Values> run_without_kernels(const std::string& what, const Work& work) {
  const Interceptor skip([](Call& call, const Proceed& proceed) {
    return call.kind == CallKind::launch ? cudaSuccess : proceed();
  });
  return run_with_faults(what + ", while the checks skip its kernels", work);
}

std::optional<Values> run_with_blanks(const std::string& what, const Work& work,
                                      bool for_surfaces) {
  std::vector<Memory> blanks;
  const Interceptor blank([&](Call& call, const Proceed& proceed) {
    if (call.kind == CallKind::create && call.is_surface == for_surfaces) {
      blanks.push_back(replace_with_blank(call.resource));
    }
    return proceed();
  });
  auto result =
      run_with_faults(what + (for_surfaces ? ", while the checks divert its surfaces"
                                           : ", while the checks make its textures read zero"),
                      work);
  const simulator::Muted muted;
  std::ranges::for_each(blanks, release);
  return result;
}

// The runs with faults come first: a result left behind by a real run could pass for theirs.
void expect_device_use(const std::string& what, const Work& work, bool of_textures) {
  const auto no_kernels = run_without_kernels(what, work);
  const auto no_textures = of_textures ? run_with_blanks(what, work, false) : std::nullopt;
  const Values real = run(what, work);
  if (no_kernels && no_kernels->numbers == real.numbers) {
    fail("no-kernel",
         what + " gives the same result when no kernel runs.\nA kernel has to compute it.");
  }
  if (no_textures && no_textures->numbers == real.numbers) {
    fail("no-texture", what + " gives the same result when its textures read zero.\n" +
                           "The values have to come from texture fetches.");
  }
  pass();
}

}  // namespace

Values run(const std::string& what, const Work& work) {
  send(protocol::doing, what);
  Values result;
  FirstRefusal refusal;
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
  return result;
}

std::vector<Call> calls_of(const std::string& what, const Work& work) {
  std::vector<Call> calls;
  const Interceptor log([&](Call& call, const Proceed& proceed) {
    const cudaError_t status = proceed();
    if (status == cudaSuccess) calls.push_back(call);
    return status;
  });
  run(what, work);
  return calls;
}

bool throws(const std::string& what, const Work& work) { return !run_with_faults(what, work); }

void expect_result(const std::string& what, const Work& work, Shape shape,
                   const Reference& reference, double tolerance,
                   const std::vector<Suspect>& suspects) {
  FirstRefusal refusal;
  Values result = run(what, work);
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

void expect_kernel_use(const std::string& what, const Work& work) {
  expect_device_use(what, work, false);
}

void expect_texture_use(const std::string& what, const Work& work) {
  expect_device_use(what, work, true);
}

void expect_surface_use(const std::string& what, const Work& work) {
  const auto diverted = run_with_blanks(what, work, true);
  const Values real = run(what, work);
  if (diverted && diverted->numbers == real.numbers) {
    fail("no-surface", what + " gives the same result when its surfaces lead elsewhere.\n" +
                           "The values have to pass through a surface.");
  }
  pass();
}

void expect_no_leaks(const std::string& what, const Work& work) {
  std::vector<Call> live;
  for (const Call& call : calls_of(what, work)) {
    if (call.kind == CallKind::create || (call.kind == CallKind::allocate && call.memory.address)) {
      live.push_back(call);
    } else if (call.kind == CallKind::release || call.kind == CallKind::destroy) {
      std::erase_if(live, [&](const Call& made) {
        return made.memory.address == call.memory.address && made.handle == call.handle &&
               made.is_surface == call.is_surface;
      });
    }
  }
  if (live.empty()) return pass();
  fail("leak",
       fmt::format("{} leaks: it never releases what {} gave it{}.", what, live[0].name,
                   live.size() > 1 ? fmt::format(", and {} more", live.size() - 1) : ""),
       {{"call", live[0].id()}});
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
    const std::string_view name = targets[target].name;
    if (!throws(fmt::format("{}, while the checks make {} fail", what, name), work) ||
        launched_anyway) {
      fail("failure-ignored",
           fmt::format(
               "{}: the checks made {} fail, and the function carried on as if it had worked.\n"
               "A failure has to reach the caller, as an exception.",
               what, name),
           {{"call", targets[target].id()}});
    }
  }
  pass();
}

}  // namespace harness
