// Every copy and memset comes down to a box of bytes between two sides.
#pragma once

#include <cuda_runtime_api.h>

#include <optional>

#include "memory.h"

namespace texsim {

struct Side {
  std::shared_ptr<Memory> memory;  // Null for ordinary host memory.
  std::byte* start;
  size_t row_pitch, slice_pitch;
};

// A box's width is in bytes. `side` is "source" or "destination".
Side pointer_side(const char* side, const void* start, bool on_device, cudaExtent box,
                  size_t row_pitch = 0, size_t slice_pitch = 0);
// A box at a corner of pitched memory. A pitch or a ysize of 0 goes unchecked.
Side box_side(const char* side, cudaPitchedPtr whole, cudaPos corner, cudaExtent box,
              bool on_device);
// `unit` is the size of what the caller counted its width in.
Side array_side(cudaArray_const_t array, cudaPos corner, cudaExtent box, size_t unit = 1);
// A run of bytes that goes on into the next rows.
Side array_run_side(cudaArray_const_t array, size_t x_bytes, size_t y, size_t bytes);
Side symbol_side(const void* symbol, size_t offset, size_t bytes);

// The stream of an asynchronous call, or nothing for one that waits.
using When = std::optional<cudaStream_t>;

void copy(const Side& to, const Side& from, cudaExtent box, When when);

struct Pattern {
  unsigned value;
  size_t bytes;  // 1, 2 or 4.
};
void fill(const Side& to, Pattern pattern, cudaExtent box, cudaStream_t stream);

inline bool is_empty(cudaExtent box) { return box.width == 0 || box.height == 0 || box.depth == 0; }

}  // namespace texsim
