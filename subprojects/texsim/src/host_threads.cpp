// What each host thread knows of the device's work. A thread starts with what its parent knew. It
// learns by waiting for the device, and it learns all that any thread knows whenever it could have
// been told: at a join, a lock, a semaphore or an atomic. So two threads that never synchronise
// race however they were scheduled, and two that do are never accused.
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>

#include "device.h"
#include "kernel.h"

// OpenMP's threads meet where nothing here sees it.
extern "C" __attribute__((weak)) int omp_get_thread_num();

namespace texsim {
namespace {

struct HostThread {
  Clock known;
  bool has_used_device = false;
};

TEXSIM_PER_THREAD HostThread* this_thread = nullptr;
TEXSIM_PER_THREAD bool may_have_heard = true;
TEXSIM_PER_THREAD int locks_held = 0;  // A thread with a lock can wait on a condition variable.

struct Start {
  void* (*function)(void*);
  void* argument;
  HostThread thread;
};

[[maybe_unused]] void* run_thread(void* start) {
  const std::unique_ptr<Start> own(static_cast<Start*>(start));
  this_thread = &own->thread;
  may_have_heard = false;
  const struct Leave {
    ~Leave() { this_thread = nullptr; }
  } leave;
  return own->function(own->argument);
}

// The first thread, and any other while its thread-local objects are destroyed.
HostThread& current_thread() {
  static HostThread& first = *new HostThread;
  return this_thread ? *this_thread : first;
}

}  // namespace

// The runtime's own locks tell a thread nothing.
void DeviceMutex::lock() {
  const bool has_heard = may_have_heard || locks_held > 0 || omp_get_thread_num;
  mutex_.lock();
  if (depth_++ == 0 && has_heard) current_thread().known.add(device().known_to_any_thread);
}

bool DeviceMutex::try_lock() { return mutex_.try_lock() && ++depth_ > 0; }

void DeviceMutex::unlock() {
  --depth_;
  mutex_.unlock();
  may_have_heard = false;
}

const Clock& host_clock() {
  HostThread& thread = current_thread();
  if (!std::exchange(thread.has_used_device, true)) ++device().host_threads;
  return thread.known;
}

void learn(const Clock& finished) {
  current_thread().known.add(finished);
  device().known_to_any_thread.add(finished);
}

bool has_host_threads() { return device().host_threads > 1; }
void note_host_synchronisation() { may_have_heard = true; }

}  // namespace texsim

#ifndef __wasm__
#define TEXSIM_NEXT(name) \
  static const auto next = reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*function)(void*),
                   void* argument) noexcept {
  using namespace texsim;
  TEXSIM_NEXT(pthread_create);
  auto* start = new (std::nothrow) Start{function, argument, {}};
  if (!start) return EAGAIN;
  {
    const std::lock_guard lock(device().mutex);
    start->thread.known = host_clock();
  }
  const int error = next(thread, attributes, run_thread, start);
  if (error != 0) delete start;
  return error;
}

#define TEXSIM_HEARS(name, parameters, arguments, locks)                             \
  int name parameters {                                                              \
    TEXSIM_NEXT(name);                                                               \
    const int status = next arguments;                                               \
    texsim::note_host_synchronisation();                                             \
    if (status == 0) texsim::locks_held = std::max(texsim::locks_held + (locks), 0); \
    return status;                                                                   \
  }
TEXSIM_HEARS(pthread_join, (pthread_t thread, void** result), (thread, result), 0)
TEXSIM_HEARS(pthread_mutex_lock, (pthread_mutex_t * mutex) noexcept, (mutex), 1)
TEXSIM_HEARS(pthread_mutex_trylock, (pthread_mutex_t * mutex) noexcept, (mutex), 1)
TEXSIM_HEARS(pthread_mutex_unlock, (pthread_mutex_t * mutex) noexcept, (mutex), -1)
TEXSIM_HEARS(pthread_rwlock_rdlock, (pthread_rwlock_t * lock) noexcept, (lock), 0)
TEXSIM_HEARS(pthread_rwlock_wrlock, (pthread_rwlock_t * lock) noexcept, (lock), 0)
TEXSIM_HEARS(pthread_barrier_wait, (pthread_barrier_t * barrier) noexcept, (barrier), 0)
TEXSIM_HEARS(sem_wait, (sem_t * semaphore), (semaphore), 0)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif
