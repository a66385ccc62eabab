// How errors are returned, remembered and named.
#include <new>
#include <utility>

#include "driver_call.h"

namespace texsim {
namespace {
thread_local cudaError_t last_error = cudaSuccess;
}

void fail(cudaError_t error) { throw cudaError_t(error); }

void refuse(const std::string& what) {
  announce_refusal(call_site(), what);
  fail(cudaErrorNotSupported);
}

cudaError_t refuse_call(const char* name) {
  return api([name] { refuse(name); });
}

void deny(const refusal::Refusal& reason, const std::string& facts, const char* slip) {
  const char* call = driver_thread.call ? driver_thread.call : call_name();
  const char* error = cudaGetErrorName(reason.error);
  if (driver_thread.call) cuGetErrorName(as_result(reason.error), &error);
  const bool follows = device().was_refused_a_resource && facts.ends_with(" is null") &&
                       &reason != &refusal::null_argument;
  if (findings_enabled() && !follows) {
    report({reason.name, Severity::warning}, call_site().file ? call_site() : site_of_caller(),
           format("%s fails with %s: %s; %s", call ? call : "this call", error, facts.c_str(),
                  slip ? slip : reason.rule));
    const bool is_copy = std::string_view(reason.name).starts_with("copy");
    (is_copy ? device().was_refused_a_copy : device().was_refused_a_resource) = true;
  }
  fail(reason.error);
}

CUresult as_result(cudaError_t error) {
  // The driver has no errors of its own for pitches, formats, directions and filters.
  const bool is_runtimes =
      error >= cudaErrorInvalidConfiguration && error <= cudaErrorInvalidNormSetting;
  return is_runtimes ? CUDA_ERROR_INVALID_VALUE : static_cast<CUresult>(error);
}

CUresult run_driver_call(const char* name, Needs needs, const std::function<void()>& body) {
  const char* outer =
      std::exchange(driver_thread.call, driver_thread.call ? driver_thread.call : name);
  const cudaError_t runtimes_error = last_error;
  const cudaError_t status = api([&] {
    TEXSIM_REQUIRE(needs == Needs::nothing || driver_is_started, no_cu_init,
                   "it is the first call");
    TEXSIM_REQUIRE(needs != Needs::context || driver_thread.context, no_context, "there is none");
    body();
  });
  last_error = runtimes_error;
  driver_thread.call = outer;
  return as_result(status);
}

cudaError_t run_call(void (*body)(const void*), const void* closure) {
  const std::lock_guard lock(device().mutex);
  if (!driver_thread.call && !driver_thread.context) {
    driver_is_started = true;
    driver_thread.context = primary_context();
  }
  if (device().fault != cudaSuccess) return last_error = device().fault;
  try {
    body(closure);
    return cudaSuccess;
  } catch (cudaError_t error) {
    return error == cudaErrorNotReady ? error : last_error = error;
  } catch (const std::bad_alloc&) {
    return last_error = cudaErrorMemoryAllocation;
  }
}

}  // namespace texsim

cudaError_t cudaGetLastError() { return std::exchange(texsim::last_error, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return texsim::last_error; }

static const char* text_of(cudaError_t error, bool as_name) {
#define TEXSIM_TEXTS(name, value, message) {name, #name, message},
  static constexpr struct {
    cudaError_t error;
    const char *name, *message;
  } all[] = {TEXSIM_ERRORS(TEXSIM_TEXTS)};
  for (const auto& known : all) {
    if (known.error == error) return as_name ? known.name : known.message;
  }
  return "unrecognized error code";
}

const char* cudaGetErrorName(cudaError_t error) { return text_of(error, true); }
const char* cudaGetErrorString(cudaError_t error) { return text_of(error, false); }

CUresult cuGetErrorName(CUresult result, const char** name) {
  if (!name) return CUDA_ERROR_INVALID_VALUE;
  *name = nullptr;
#define TEXSIM_RESULT_NAME(known, value) {known, #known},
  static constexpr std::pair<CUresult, const char*> all[] = {TEXSIM_RESULTS(TEXSIM_RESULT_NAME)};
  for (const auto& [known, its_name] : all) {
    if (known == result) *name = its_name;
  }
  return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult result, const char** text) {
  const CUresult status = cuGetErrorName(result, text);
  if (status == CUDA_SUCCESS) *text = cudaGetErrorString(static_cast<cudaError_t>(result));
  return status;
}
