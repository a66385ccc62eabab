// What the harness itself does with device memory.
#pragma once

#include <vector>

#include "calls.h"

namespace harness {

using Bytes = std::vector<unsigned char>;

struct ArrayInfo {
  cudaChannelFormatDesc format{};
  cudaExtent extent{};
  unsigned flags = 0;

  ArrayInfo() = default;
  explicit ArrayInfo(cudaArray_t array);
  size_t row_bytes() const;
  size_t bytes() const;
};

// Sets every byte, on a stream of its own, so that it neither waits for the program's work nor
// orders it. A mipmapped array is filled at every level.
void fill(const Memory& memory, unsigned char byte);

// All of an allocation: an array as tight rows, a mipmapped array level after level. These use the
// default stream, and wait.
Bytes read_bytes(const Memory& memory);
void write_bytes(const Memory& memory, Bytes bytes);

// What a valid resource descriptor covers.
struct Texels {
  Memory memory;
  size_t bytes_each;
};
Texels texels_of(const cudaResourceDesc& resource);

// An interceptor's handler that fills each fresh allocation with poison_byte.
cudaError_t poison_allocations(Call& call, const Proceed& proceed);

// Points `resource` at a new allocation of the same kind and size, all zero, and returns it.
Memory replace_with_blank(cudaResourceDesc& resource);

void release(const Memory& memory);

}  // namespace harness
