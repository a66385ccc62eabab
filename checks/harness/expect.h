// What a check can demand of a learner's function. Each demand that is not met ends its test case
// with a message in the learner's terms. `what` names the call and its input: "add_halo() on a 7x5
// block".
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "calls.h"
#include "demand.h"
#include "grid.h"
#include "observe.h"

namespace harness {

// Calls the learner's function and returns its result.
using Work = std::function<Values()>;

// What work throws when it catches the function doing wrong. The text continues `what`.
struct Violation {
  std::string code, text;
};

// Every value is within `tolerance` of the reference. The diagnosis of a wrong result tries the
// suspects before the patterns that it knows itself.
void expect_result(const std::string& what, const Work& work, Shape shape,
                   const Reference& reference, double tolerance = 0,
                   const std::vector<Suspect>& suspects = {});

// The function releases all the memory and all the objects that it makes, in this call and in
// every earlier one.
void expect_no_leaks(const std::string& what, const Work& work);

template <class Input, class Function>
void expect_no_leaks(const std::string& what, const Input& input, const Function& function) {
  expect_no_leaks(what, [&] { return function(input); });
}

// The function throws when any one of its calls of this kind fails.
void expect_failures_reported(const std::string& what, const Work& work, CallKind kind);

// For demands of a check's own. What an Interceptor of its own notes has to go through observe().

// The fields `call` and `at`, for a failure whose text has call.described().
inline Fields located(const Call& call) { return {{"call", call.id()}, {"at", call.site}}; }

// Runs the work and waits for the device. An exception or a kernel's fault fails the check.
Values run(const std::string& what, const Work& work);

// As run(), and returns the CUDA calls that succeeded.
std::vector<Call> calls_of(const std::string& what, const Work& work);

// The result changes, or the function throws, under this fault. `meanwhile` says what the fault
// does, and `text` continues `what` if nothing changes.
void expect_change(const std::string& what, const Work& work, const Interceptor::Handler& fault,
                   const std::string& meanwhile, const std::string& code, const std::string& text);

// Runs work into which an Interceptor injects a fault, and says whether it threw.
bool throws(const std::string& what, const Work& work);

}  // namespace harness
