// What texsimcc puts into a cast in device code, so that a float saturates as it does on a GPU.
#pragma once

#include <type_traits>

namespace texsim {

// Whether this thread is running a kernel.
bool is_in_kernel();
constexpr bool on_device() { return !__builtin_is_constant_evaluated() && is_in_kernel(); }

// These cost no call, even at -O0, and a debugger steps over them.
#define TEXSIM_UNSEEN __attribute__((always_inline, artificial)) inline constexpr

// The GPU converts to 32 or 64 bits, and a narrower type then keeps the low ones.
template <class Integer, class Float>
TEXSIM_UNSEEN Integer saturated(Float x) {
  using Wide =
      std::conditional_t<sizeof(Integer) >= sizeof(int), Integer,
                         std::conditional_t<std::is_signed<Integer>::value, int, unsigned>>;
  constexpr Wide highest = std::make_unsigned_t<Wide>(-1) >> std::is_signed<Wide>::value;
  constexpr Wide lowest = ~highest;
  if (x > static_cast<Float>(lowest) && x < static_cast<Float>(highest))
    return static_cast<Integer>(static_cast<Wide>(x));
  // A NaN gives the top bit alone if either side has 64 bits.
  constexpr Wide of_nan =
      sizeof(Float) == 4 && sizeof(Wide) == 4 ? 0 : Wide{1} << (8 * sizeof(Wide) - 1);
  return static_cast<Integer>(x > 0 ? highest : x <= 0 ? lowest : of_nan);
}

template <class Integer>
class Saturating {
 public:
  template <class T, std::enable_if_t<std::is_scalar<T>::value, int> = 0>
  TEXSIM_UNSEEN explicit Saturating(T x) {
    if constexpr (std::is_floating_point<T>::value) {
      value_ = saturated<Integer>(x);
    } else {
      value_ = (Integer)x;
    }
  }
  template <class T, std::enable_if_t<!std::is_scalar<std::decay_t<T>>::value, int> = 0>
  TEXSIM_UNSEEN explicit Saturating(T&& object) : value_((Integer) static_cast<T&&>(object)) {}

  TEXSIM_UNSEEN explicit operator Integer() const { return value_; }

 private:
  Integer value_{};
};

// The same for a conversion with no cast: `int i = x` becomes `int i = implicit(x)`.
template <class Float>
struct Implicit {
  template <class T, std::enable_if_t<std::is_arithmetic<T>::value, int> = 0>
  TEXSIM_UNSEEN operator T() const {
    if constexpr (std::is_integral<T>::value && !std::is_same<T, bool>::value) {
      return saturated<T>(value);
    } else {
      return static_cast<T>(value);
    }
  }
  Float value;
};
template <class T>
TEXSIM_UNSEEN std::conditional_t<std::is_floating_point<T>::value, Implicit<T>, T> implicit(
    T value) {
  return {value};
}

// And `i += x` becomes `updated(i) += x`.
template <class T>
struct Updated {
  // NOLINTBEGIN(bugprone-macro-parentheses): op is an operator
#define TEXSIM_UPDATE(op)                                \
  template <class Value>                                 \
  TEXSIM_UNSEEN T& operator op## = (Value value) const { \
    target = implicit(target op value);                  \
    return target;                                       \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  TEXSIM_UPDATE(+)
  TEXSIM_UPDATE(-)
  TEXSIM_UPDATE(*)
  TEXSIM_UPDATE(/)
#undef TEXSIM_UPDATE
  T& target;
};
template <class T>
TEXSIM_UNSEEN Updated<T> updated(T& target) {
  return {target};
}

#undef TEXSIM_UNSEEN

template <class T, class Plain = std::remove_cv_t<T>>
using CastTo = std::conditional_t<std::is_integral<T>::value && !std::is_same<Plain, bool>::value,
                                  Saturating<Plain>, T>;

}  // namespace texsim
