#include "image.h"

// The linker gives these. texsimcc puts the program's thread-local variables into that section.
extern "C" const char __global_base, texsim_first_variable;
extern "C" __attribute__((weak)) const char __start_texsim_tls, __stop_texsim_tls;

namespace texsim {
namespace {

constexpr Site nowhere_yet;

Range between(const char& start, const char& end, const void* address) {
  const Range range(&start, &end - &start);
  return range.contains(address) ? range : Range();
}

}  // namespace

const Site* texsim_place = &nowhere_yet;

Range constants_at(const void* address) {
  return between(__global_base, texsim_first_variable, address);
}

Range thread_locals_at(const void* address) {
  return between(__start_texsim_tls, __stop_texsim_tls, address);
}

bool is_code(const void*) { return false; }

Trace::Trace(Caller caller) : returns_{caller.return_address} {}

Site Trace::site(Site otherwise) const {
  const auto* place = static_cast<const Site*>(returns_[0]);
  return place && place->file ? *place : otherwise;
}

Site site_of_caller() { return *texsim_place; }

}  // namespace texsim
