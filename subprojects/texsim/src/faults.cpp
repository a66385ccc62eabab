// The ways in which a kernel ends early, and what it prints.
#undef NDEBUG  // for __assert_fail
#include "faults.h"

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "block.h"

namespace texsim {

void stop_at_signal(int signal, const void* address) {
  auto& runner = static_cast<BlockRunner&>(*running.worker);
  if (signal == SIGFPE)
    refuse_in_kernel(runner.launch->site,
                     "integer division by zero, which on a GPU gives an unspecified value");
  stop_at_stack_overflow(address);
  runner.stop(signal == SIGILL ? cudaErrorIllegalInstruction : cudaErrorIllegalAddress);
}

Worker& current_worker(const char* caller) {
  if (running.worker) return *running.worker;
  std::fprintf(stderr,
               "error: host code used %s, which only device code can; nvcc would not build this\n",
               caller);
  std::abort();
}

bool already_noted(const rule::Rule& rule, Site site) {
  auto& noted = running.worker->findings;
  const auto same = std::find_if(noted.begin(), noted.end(), [&](const Note& note) {
    return note.rule == &rule && note.site.line == site.line && note.site.file == site.file;
  });
  if (same == noted.end()) return !findings_enabled();
  if (!same->is_vague) return true;
  noted.erase(same);
  return false;
}

void add_note(const rule::Rule& rule, Site site, std::string text, bool is_vague) {
  const Launch& launch = *running.worker->launch;
  std::string subject;
  if (rule.one_for_each == rule::Rule::thread) {
    subject = format("%llu ", launch.issued_at) + describe_thread();
  } else if (rule.one_for_each != rule::Rule::line) {
    subject = running.object ? std::to_string(running.object->number) : describe(launch.site);
    if (rule.one_for_each == rule::Rule::text) subject += text;
  }
  running.worker->findings.push_back(
      {running.worker->block, &rule, site, std::move(text), is_vague, std::move(subject)});
}

bool Worker::has_noted(const rule::Rule& rule, const Access& access) {
  const std::pair key(&rule, access.caller.return_address);
  if (!findings_enabled() || std::ranges::count(noted_accesses, key) != 0) return true;
  noted_accesses.push_back(key);
  return false;
}

std::string describe_thread() {
  const auto spell = [](uint3 index, uint3 size) {
    return size.z > 1   ? format("(%u, %u, %u)", index.x, index.y, index.z)
           : size.y > 1 ? format("(%u, %u)", index.x, index.y)
                        : format("%u", index.x);
  };
  return "thread " + spell(threadIdx, blockDim) + " of block " + spell(blockIdx, gridDim);
}

void fault(cudaError_t error) { current_runner("__trap").stop(error); }

// The caller's frames are dropped without being unwound, so `cause` is a plain string.
void fault_at(Site site, cudaError_t error, const char* cause) {
  note(rule::kernel_fault, site, [&] {
    return format("%s; the kernel stops, and the next call that waits returns %s", cause,
                  cudaGetErrorName(error));
  });
  fault(error);
}

void stop_at_stack_overflow(const void* address) {
  if (running.stacks.start - reinterpret_cast<uintptr_t>(address) - 1 < BlockRunner::guard_bytes)
    fault_at(running.worker->launch->site, cudaErrorIllegalAddress,
             "this kernel overflows its stack, by deep recursion or a large local array");
}

void refuse_in_kernel(Site site, const char* what) {
  running.worker->refusal = {what, site};
  fault(cudaErrorNotSupported);
}

bool is_in_kernel() { return running.worker != nullptr; }

void device_assert_fail(const char* condition, const char* file, unsigned line,
                        const char* function) {
  if (!running.worker) __assert_fail(condition, file, line, function);
  std::fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
               file, line, function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y,
               threadIdx.z, condition);
  fault(cudaErrorAssert);
}

}  // namespace texsim

// texsimcc compiles with -fsanitize=alignment, and sends the sanitizer's calls here. The record
// that it passes starts with a file and a line.
extern "C" void __wrap___ubsan_handle_type_mismatch_v1(const texsim::Site* site,
                                                       const void* address) {
  if (texsim::running.worker && address)
    texsim::fault_at(*site, cudaErrorMisalignedAddress,
                     "this address is not a multiple of its type's alignment");
}

// Likewise for -fsanitize=float-cast-overflow, which sees the conversions that texsimcc could not
// make saturate. A type's record starts with its kind and its size.
struct Conversion {
  texsim::Site site;
  const struct Type {
    uint16_t kind, size;
  } *from, *to;
};

extern "C" void __wrap___ubsan_handle_float_cast_overflow(const Conversion* conversion,
                                                          uintptr_t handle) {
  if (!texsim::running.worker) return;
  const uint64_t bits = texsim::sanitizer_value(handle, conversion->from->size);
  const double value = conversion->from->size == 32
                           ? __builtin_bit_cast(float, static_cast<uint32_t>(bits))
                           : __builtin_bit_cast(double, bits);
  // On the way to a narrower type, both processors convert to 32 bits and keep the low ones.
  const bool is_narrow = 1 << (conversion->to->size >> 1) < 32;
  const bool is_signed = (conversion->to->size & 1) != 0;
  if (is_narrow && value < 0x1p31 && value > (is_signed ? -0x1p31 : -1)) return;
  texsim::refuse_in_kernel(conversion->site,
                           "this conversion of a float that does not fit its integer, which a GPU "
                           "saturates; it is covered with a cast such as (int)x");
}
