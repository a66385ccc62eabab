// Demands that a result comes from the device, and was not worked out on the host.
#pragma once

#include "expect.h"
#include "inputs.h"

namespace harness {

// The result changes when no kernel runs. Give it an input that no earlier call has seen.
void expect_kernel_use(const std::string& what, const Work& work);

namespace detail {

// Work on an input in which one element has taken another's value. With 0, 0 that is the input
// itself.
using Variant = std::function<Work(size_t changed, size_t model)>;

void expect_texture_use(const std::string& what, size_t count, const Values& input,
                        const Variant& variant);
void expect_surface_use(const std::string& what, size_t count, const Variant& variant);

template <class T, class Function>
Variant variants_of(const std::vector<T>& input, const Function& function) {
  return [&](size_t changed, size_t model) -> Work {
    std::vector<T> other = input;
    other[changed] = input[model];
    return [other, &function] { return function(other); };
  };
}

}  // namespace detail

// The result of function(input) follows what its textures hold. The checks change one element of
// the input in the textures alone. The result has to change, and only where that element counts.
// An answer from the host knows nothing of it, and one that only tests the textures cannot tell
// where it counts. Give it a small, random input.
template <class T, class Function>
void expect_texture_use(const std::string& what, const std::vector<T>& input,
                        const Function& function) {
  detail::expect_texture_use(what, input.size(), input, detail::variants_of(input, function));
}

// Likewise for what its kernels read by any means, and the result passes through a surface.
template <class T, class Function>
void expect_surface_use(const std::string& what, const std::vector<T>& input,
                        const Function& function) {
  detail::expect_surface_use(what, input.size(), detail::variants_of(input, function));
}

}  // namespace harness
