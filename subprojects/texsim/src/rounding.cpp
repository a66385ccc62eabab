// Directed rounding, by the host's own modes.
#include <texsim/device/rounding.h>

#include <cfenv>

#include "kernel.h"

namespace texsim {
namespace {

// The operands and the result are volatile, which keeps the arithmetic between the two switches.
template <class T, class Compute>
T with_rounding(Rounding rounding, const Compute& compute) {
#ifdef __wasm__
  if (rounding != Rounding{}) refuse_in_kernel(site_of_caller(), "directed rounding in a browser");
  return compute();
#else
  constexpr int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  std::fesetround(modes[static_cast<int>(rounding)]);
  const volatile T result = compute();
  std::fesetround(FE_TONEAREST);
  return result;
#endif
}

template <class T>
T operate(Rounding rounding, Operation operation, T x, T y, T z) {
  const volatile T a = x, b = y, c = z;
  return with_rounding<T>(rounding, [&]() -> T {
    switch (operation) {
      case Operation::add:
        return a + b;
      case Operation::multiply:
        return a * b;
      case Operation::divide:
        return a / b;
      case Operation::root:
        return sqrt(a);
      default:
        return fma(a, b, c);
    }
  });
}

}  // namespace

float directed(Rounding rounding, Operation operation, float a, float b, float c) {
  return operate(rounding, operation, a, b, c);
}
double directed(Rounding rounding, Operation operation, double a, double b, double c) {
  return operate(rounding, operation, a, b, c);
}

template <class To, class From>
To converted(Rounding rounding, From value) {
  const volatile From exact = value;
  return with_rounding<To>(rounding, [&] { return static_cast<To>(exact); });
}

template float converted(Rounding, double);
template float converted(Rounding, long long);
template float converted(Rounding, unsigned long long);
template double converted(Rounding, long long);
template double converted(Rounding, unsigned long long);

}  // namespace texsim
