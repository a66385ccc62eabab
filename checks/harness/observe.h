// What a check learns of the learner's program, it learns through observe(). protocol.h says why.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>

#include "channel.h"
#include "demand.h"

namespace harness {
namespace detail {

// A type that is not plain bytes is a container, or lists its members as a tuple of references.
template <class T>
concept HasMembers = requires(T value) { value.members(); };

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !HasMembers<T>;

// NOLINTBEGIN(bugprone-sizeof-expression): a handle is a pointer, and is sent as one
template <class T>
void put(std::string& bytes, const T& value) {
  if constexpr (Plain<T>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (HasMembers<T>) {
    std::apply([&](auto&... each) { (put(bytes, each), ...); }, const_cast<T&>(value).members());
  } else if constexpr (requires { requires Plain<std::remove_cvref_t<decltype(*value.data())>>; }) {
    put(bytes, value.size());
    bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof *value.data());
  } else {
    put(bytes, value.size());
    for (const auto& element : value) put(bytes, element);
  }
}

// Takes so many things of a size off the front.
const char* take(std::string_view& bytes, size_t count, size_t bytes_each);

template <class T>
void get(std::string_view& bytes, T& value) {
  if constexpr (Plain<T>) {
    std::memcpy(static_cast<void*>(&value), take(bytes, 1, sizeof value), sizeof value);
  } else if constexpr (HasMembers<T>) {
    std::apply([&](auto&... each) { (get(bytes, each), ...); }, value.members());
  } else {
    using Element = typename T::value_type;
    size_t count = 0;
    get(bytes, count);
    if constexpr (Plain<Element> && requires { value.data(); }) {
      const char* first = take(bytes, count, sizeof(Element));
      value.resize(count);
      if (count > 0) std::memcpy(static_cast<void*>(value.data()), first, count * sizeof(Element));
    } else {
      for (size_t i = 0; i < count; ++i) {
        Element element{};
        get(bytes, element);
        value.insert(value.end(), std::move(element));
      }
    }
  }
}
// NOLINTEND(bugprone-sizeof-expression)

// The auditor draws no inputs for what it does not run, so any that are drawn within are put back.
class Observing {
 public:
  Observing();
  ~Observing();
  Observing(const Observing&) = delete;
  Observing& operator=(const Observing&) = delete;

  static bool outermost();
};

}  // namespace detail

// In the learner's process, returns look() and sends it on. The auditor returns what was sent.
template <class Look>
auto observe(const Look& look) {
  std::decay_t<decltype(look())> seen{};
  if (is_auditor()) {
    std::string_view bytes = next_observation();
    detail::get(bytes, seen);
    return seen;
  }
  const detail::Observing observing;
  seen = look();
  if (observing.outermost()) {
    std::string bytes;
    detail::put(bytes, seen);
    send(protocol::observation, bytes);
  }
  return seen;
}

}  // namespace harness
