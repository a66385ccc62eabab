// Which C++ types can be texels, and of what format.
#pragma once

#include "memory.h"

namespace texsim {

template <class T>
struct TexelTraits {
  using Channel = T;
  static constexpr int channels = 0;
  static constexpr int bits = 0;
  static constexpr cudaChannelFormatKind kind = cudaChannelFormatKindNone;
};

template <class Scalar, int count>
struct TexelOf {
  using Channel = Scalar;
  static constexpr int channels = count;
  static constexpr int bits = 8 * sizeof(Scalar);
  static constexpr cudaChannelFormatKind kind = Scalar(1) / 2 != 0 ? cudaChannelFormatKindFloat
                                                : Scalar(-1) < 0   ? cudaChannelFormatKindSigned
                                                                   : cudaChannelFormatKindUnsigned;
};

#define TEXSIM_TEXELS(name, Scalar)                    \
  template <>                                          \
  struct TexelTraits<Scalar> : TexelOf<Scalar, 1> {};  \
  template <>                                          \
  struct TexelTraits<name##1> : TexelOf<Scalar, 1> {}; \
  template <>                                          \
  struct TexelTraits<name##2> : TexelOf<Scalar, 2> {}; \
  template <>                                          \
  struct TexelTraits<name##4> : TexelOf<Scalar, 4> {};

TEXSIM_TEXELS(char, signed char)
TEXSIM_TEXELS(uchar, unsigned char)
TEXSIM_TEXELS(short, short)
TEXSIM_TEXELS(ushort, unsigned short)
TEXSIM_TEXELS(int, int)
TEXSIM_TEXELS(uint, unsigned)
TEXSIM_TEXELS(float, float)
#undef TEXSIM_TEXELS

template <>
struct TexelTraits<char> : TexelOf<char, 1> {};

}  // namespace texsim
