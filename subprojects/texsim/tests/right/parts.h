#pragma once

#include <cstdio>
#include <vector>

void language();
void fusion();
void conversions();
void cooperation();
void transfers();
void textures();
void device();
void driver();
void rounding();

// A long result in one line: its first values, and a hash of all its bytes.
template <class T>
void show_all(const char* what, const std::vector<T>& values) {
  unsigned hash = 2166136261;
  const auto* bytes = reinterpret_cast<const unsigned char*>(values.data());
  for (size_t i = 0; i < values.size() * sizeof(T); ++i) hash = (hash ^ bytes[i]) * 16777619;
  std::printf("%s:", what);
  for (size_t i = 0; i < values.size() && i < 8; ++i) std::printf(" %.9g", 1.0 * values[i]);
  std::printf(" #%08x\n", hash);
}
