// Blocks do their atomics on global memory one after another, in order. That makes float sums and
// tickets repeatable, and leaves nothing for the processor to lock.
#pragma once

#include "storage.h"

namespace texsim {

// Checks the address, and waits for this block's turn.
void begin_atomic(const void* address, size_t bytes);

template <class T>
struct Same {
  using type = T;
};

}  // namespace texsim

#define TEXSIM_ATOMIC(name, updated)                                          \
  template <class T>                                                          \
  TEXSIM_UNCHECKED T name(T* address, typename texsim::Same<T>::type value) { \
    texsim::begin_atomic(address, sizeof(T));                                 \
    const T old = *address;                                                   \
    *address = (updated);                                                     \
    return old;                                                               \
  }

TEXSIM_ATOMIC(atomicAdd, old + value)
TEXSIM_ATOMIC(atomicSub, old - value)
TEXSIM_ATOMIC(atomicExch, value)
TEXSIM_ATOMIC(atomicAnd, (old & value))
TEXSIM_ATOMIC(atomicOr, old | value)
TEXSIM_ATOMIC(atomicXor, old ^ value)
// `| 0` refuses floats, for which CUDA has none of these.
TEXSIM_ATOMIC(atomicMin, (value < old ? value : old) | 0)
TEXSIM_ATOMIC(atomicMax, (value > old ? value : old) | 0)
TEXSIM_ATOMIC(atomicInc, (old >= value ? 0 : old + 1) | 0)
TEXSIM_ATOMIC(atomicDec, (old == 0 || old > value ? value : old - 1) | 0)
#undef TEXSIM_ATOMIC

template <class T>
TEXSIM_UNCHECKED T atomicCAS(T* address, typename texsim::Same<T>::type expected,
                             typename texsim::Same<T>::type value) {
  texsim::begin_atomic(address, sizeof(T));
  const T old = *address;
  if ((old ^ expected) == 0) *address = value;
  return old;
}
