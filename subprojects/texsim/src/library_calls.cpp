// The C and C++ libraries are not instrumented, so texsimcc has the linker send the program's calls
// here: those that use the caller's memory, and those that give a kernel memory of its own.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "host_blocks.h"
#include "kernel.h"
#include "regions.h"

using namespace texsim;

namespace {

void* noted(void* start, size_t bytes) {
  if (running.worker && start) add_device_heap(start, bytes);
  return start;
}

void* forgotten(void* start) {
  if (running.worker) remove_device_heap(start);
  return start;
}

}  // namespace

extern "C" {

void* __wrap_realloc(void* old, size_t bytes) {
  remove_host_block(old);
  void* start = std::realloc(old, bytes);
  add_host_block(start, bytes);
  return start;
}
void* __wrap_malloc(size_t bytes) { return noted(__wrap_realloc(nullptr, bytes), bytes); }
void* __wrap_calloc(size_t count, size_t size) {
  void* start = std::calloc(count, size);
  add_host_block(start, count * size);
  return start;
}
void __wrap_free(void* start) {
  remove_host_block(start);
  std::free(forgotten(start));
}
void* __wrap__Znwm(size_t bytes) { return noted(operator new(bytes), bytes); }
void* __wrap__Znam(size_t bytes) { return noted(operator new[](bytes), bytes); }
void __wrap__ZdlPvm(void* start, size_t) { operator delete(forgotten(start)); }
void __wrap__ZdaPv(void* start) { operator delete[](forgotten(start)); }

void* __wrap_memmove(void* to, const void* from, size_t bytes) {
  TEXSIM_CHECK(from, bytes, reads);
  TEXSIM_CHECK(to, bytes, writes);
  return bytes == 0 ? to : std::memmove(to, from, bytes);
}
void* __wrap_memset(void* to, int byte, size_t bytes) {
  TEXSIM_CHECK(to, bytes, writes);
  return bytes == 0 ? to : std::memset(to, byte, bytes);
}
int __wrap_memcmp(const void* a, const void* b, size_t bytes) {
  TEXSIM_CHECK(a, bytes, reads);
  TEXSIM_CHECK(b, bytes, reads);
  return bytes == 0 ? 0 : std::memcmp(a, b, bytes);
}
size_t __wrap_fread(void* to, size_t size, size_t count, FILE* file) {
  TEXSIM_CHECK(to, size * count, writes);
  return std::fread(to, size, count, file);
}
size_t __wrap_fwrite(const void* from, size_t size, size_t count, FILE* file) {
  TEXSIM_CHECK(from, size * count, reads);
  return std::fwrite(from, size, count, file);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define TEXSIM_RESULTS_BY_POINTER(T, suffix)            \
  void __wrap_sincos##suffix(T x, T* sine, T* cosine) { \
    TEXSIM_CHECK(sine, sizeof(T), writes);              \
    *sine = sin##suffix(x);                             \
    TEXSIM_CHECK(cosine, sizeof(T), writes);            \
    *cosine = cos##suffix(x);                           \
  }                                                     \
  T __wrap_modf##suffix(T x, T* whole) {                \
    TEXSIM_CHECK(whole, sizeof(T), writes);             \
    return modf##suffix(x, whole);                      \
  }                                                     \
  T __wrap_frexp##suffix(T x, int* exponent) {          \
    TEXSIM_CHECK(exponent, sizeof(int), writes);        \
    return frexp##suffix(x, exponent);                  \
  }                                                     \
  T __wrap_remquo##suffix(T x, T y, int* quotient) {    \
    TEXSIM_CHECK(quotient, sizeof(int), writes);        \
    return remquo##suffix(x, y, quotient);              \
  }
// NOLINTEND(bugprone-macro-parentheses)
TEXSIM_RESULTS_BY_POINTER(float, f)
TEXSIM_RESULTS_BY_POINTER(double, )

// Newer Clangs call the __tsan_ names themselves.
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator
#define TEXSIM_ALIAS(name, of) decltype(of) name __attribute__((alias(#of)));
TEXSIM_ALIAS(__wrap_memcpy, __wrap_memmove)
TEXSIM_ALIAS(__tsan_memcpy, __wrap_memmove)
TEXSIM_ALIAS(__tsan_memmove, __wrap_memmove)
TEXSIM_ALIAS(__tsan_memset, __wrap_memset)

}  // extern "C"
