// What a kernel gets from malloc or new is device memory. texsimcc has the linker send the
// program's calls here.
#include <cstdlib>
#include <new>

#include "kernel.h"
#include "regions.h"

namespace {

void* noted(void* start, size_t bytes) {
  if (texsim::running.worker && start) texsim::add_device_heap(start, bytes);
  return start;
}

void* forgotten(void* start) {
  if (texsim::running.worker) texsim::remove_device_heap(start);
  return start;
}

}  // namespace

extern "C" {
void* __wrap_malloc(size_t bytes) { return noted(std::malloc(bytes), bytes); }
void __wrap_free(void* start) { std::free(forgotten(start)); }
void* __wrap__Znwm(size_t bytes) { return noted(operator new(bytes), bytes); }
void* __wrap__Znam(size_t bytes) { return noted(operator new[](bytes), bytes); }
void __wrap__ZdlPvm(void* start, size_t) { operator delete(forgotten(start)); }
void __wrap__ZdaPv(void* start) { operator delete[](forgotten(start)); }
}
