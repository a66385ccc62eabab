#include "calls.h"

#include <mutex>

#include "simulator.h"

namespace harness {
namespace {

Interceptor* newest = nullptr;
std::recursive_mutex one_call_at_a_time;

}  // namespace

Interceptor::Interceptor(Handler handler) : handler_(std::move(handler)), older_(newest) {
  newest = this;
}

Interceptor::~Interceptor() { newest = older_; }

cudaError_t Interceptor::pass(const Interceptor* to, Call& call, const Proceed& runtime) {
  if (to == nullptr) return runtime();
  return to->handler_(call, [&] { return pass(to->older_, call, runtime); });
}

cudaError_t Interceptor::dispatch(Call& call, const Proceed& runtime) {
  if (newest == nullptr) return runtime();
  call.site = simulator::call_site();
  const std::scoped_lock lock(one_call_at_a_time);
  return pass(newest, call, runtime);
}

}  // namespace harness
