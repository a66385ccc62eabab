#include "device_memory.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "cuda_check.h"
#include "grid.h"
#include "simulator.h"

namespace harness {
namespace {

size_t bytes_of(const cudaChannelFormatDesc& texel) {
  return (texel.x + texel.y + texel.z + texel.w) / 8;
}

std::vector<cudaArray_t> levels_of(cudaMipmappedArray_t mipmap) {
  // The runtime gives the number of levels only by refusing one too many.
  const bool had_error = cudaPeekAtLastError() != cudaSuccess;
  std::vector<cudaArray_t> levels;
  cudaArray_t level = nullptr;
  while (cudaGetMipmappedArrayLevel(&level, mipmap, levels.size()) == cudaSuccess) {
    levels.push_back(level);
  }
  if (!had_error) cudaGetLastError();
  return levels;
}

// The allocation itself, or a mipmapped array's levels.
std::vector<Memory> parts_of(const Memory& memory) {
  if (memory.kind != MemoryKind::mipmapped_array) return {memory};
  std::vector<Memory> parts;
  for (cudaArray_t level : levels_of(static_cast<cudaMipmappedArray_t>(memory.address))) {
    parts.push_back({MemoryKind::array, level});
  }
  return parts;
}

// All of an array, as tight rows on the host.
void copy_array(cudaArray_t array, unsigned char* bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  const ArrayInfo info(array);
  cudaMemcpy3DParms copy{};
  copy.extent = {info.extent.width, std::max<size_t>(info.extent.height, 1),
                 std::max<size_t>(info.extent.depth, 1)};
  const bool upload = kind == cudaMemcpyHostToDevice;
  (upload ? copy.srcPtr : copy.dstPtr) =
      make_cudaPitchedPtr(bytes, info.row_bytes(), copy.extent.width, copy.extent.height);
  (upload ? copy.dstArray : copy.srcArray) = array;
  copy.kind = kind;
  CUDA_CHECK(cudaMemcpy3DAsync(&copy, stream));
  CUDA_CHECK(cudaStreamSynchronize(stream));
}

size_t size_of(const Memory& part) {
  if (part.kind != MemoryKind::array) return part.bytes;
  return ArrayInfo(static_cast<cudaArray_t>(part.address)).bytes();
}

void copy_part(const Memory& part, unsigned char* bytes, cudaMemcpyKind kind) {
  if (part.kind == MemoryKind::array) {
    copy_array(static_cast<cudaArray_t>(part.address), bytes, kind, nullptr);
  } else if (kind == cudaMemcpyHostToDevice) {
    CUDA_CHECK(cudaMemcpy(part.address, bytes, part.bytes, cudaMemcpyDefault));
    CUDA_CHECK(cudaStreamSynchronize(nullptr));
  } else {
    CUDA_CHECK(cudaMemcpy(bytes, part.address, part.bytes, cudaMemcpyDefault));
  }
}

}  // namespace

ArrayInfo::ArrayInfo(cudaArray_t array) {
  CUDA_CHECK(cudaArrayGetInfo(&format, &extent, &flags, array));
}

size_t ArrayInfo::row_bytes() const { return extent.width * bytes_of(format); }

size_t ArrayInfo::bytes() const {
  return row_bytes() * std::max<size_t>(extent.height, 1) * std::max<size_t>(extent.depth, 1);
}

void fill(const Memory& memory, unsigned char byte) {
  if (memory.address == nullptr) return;
  if (memory.kind == MemoryKind::host) {
    std::memset(memory.address, byte, memory.bytes);
    return;
  }
  const simulator::Muted muted;
  cudaStream_t stream = nullptr;
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  for (const Memory& part : parts_of(memory)) {
    if (part.kind == MemoryKind::array) {
      Bytes bytes(size_of(part), byte);
      copy_array(static_cast<cudaArray_t>(part.address), bytes.data(), cudaMemcpyHostToDevice,
                 stream);
    } else {
      CUDA_CHECK(cudaMemsetAsync(part.address, byte, part.bytes, stream));
      CUDA_CHECK(cudaStreamSynchronize(stream));
    }
    simulator::forget_writes(part);
  }
  CUDA_CHECK(cudaStreamDestroy(stream));
}

Bytes read_bytes(const Memory& memory) {
  Bytes bytes;
  for (const Memory& part : parts_of(memory)) {
    const size_t start = bytes.size();
    bytes.resize(start + size_of(part));
    copy_part(part, bytes.data() + start, cudaMemcpyDeviceToHost);
  }
  return bytes;
}

void write_bytes(const Memory& memory, Bytes bytes) {
  size_t start = 0;
  for (const Memory& part : parts_of(memory)) {
    copy_part(part, bytes.data() + start, cudaMemcpyHostToDevice);
    start += size_of(part);
  }
}

Texels texels_of(const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeLinear) {
    const auto& [pointer, format, bytes] = resource.res.linear;
    return {{MemoryKind::device, pointer, bytes}, bytes_of(format)};
  }
  if (resource.resType == cudaResourceTypePitch2D) {
    const auto& [pointer, format, width, height, pitch] = resource.res.pitch2D;
    return {{MemoryKind::device, pointer, pitch * (height - 1) + width * bytes_of(format)},
            bytes_of(format)};
  }
  const Memory memory = resource.resType == cudaResourceTypeArray
                            ? Memory{MemoryKind::array, resource.res.array.array}
                            : Memory{MemoryKind::mipmapped_array, resource.res.mipmap.mipmap};
  return {memory,
          bytes_of(ArrayInfo(static_cast<cudaArray_t>(parts_of(memory).at(0).address)).format)};
}

cudaError_t poison_allocations(Call& call, const Proceed& proceed) {
  const cudaError_t status = proceed();
  if (call.kind != CallKind::allocate || status != cudaSuccess) return status;
  if (call.name == "cudaMallocAsync") {
    // Such memory exists only in its stream's order.
    CUDA_CHECK(cudaStreamSynchronize(call.stream));
  }
  fill(call.memory, poison_byte);
  return status;
}

Memory replace_with_blank(cudaResourceDesc& resource) {
  Memory blank;
  const auto linear = [&](void*& pointer, size_t bytes) {
    bytes = std::max(bytes, sizeof(float4));  // a resource of size 0 is accepted, and has one texel
    CUDA_CHECK(cudaMalloc(&pointer, bytes));
    blank = {MemoryKind::device, pointer, bytes};
  };
  switch (resource.resType) {
    case cudaResourceTypeLinear:
      linear(resource.res.linear.devPtr, resource.res.linear.sizeInBytes);
      break;
    case cudaResourceTypePitch2D:
      linear(resource.res.pitch2D.devPtr,
             resource.res.pitch2D.pitchInBytes * resource.res.pitch2D.height);
      break;
    case cudaResourceTypeArray: {
      cudaArray_t& array = resource.res.array.array;
      const ArrayInfo like(array);
      CUDA_CHECK(cudaMalloc3DArray(&array, &like.format, like.extent, like.flags));
      blank = {MemoryKind::array, array};
      break;
    }
    case cudaResourceTypeMipmappedArray: {
      cudaMipmappedArray_t& mipmap = resource.res.mipmap.mipmap;
      const auto levels = levels_of(mipmap);
      const ArrayInfo like(levels.at(0));
      CUDA_CHECK(
          cudaMallocMipmappedArray(&mipmap, &like.format, like.extent, levels.size(), like.flags));
      blank = {MemoryKind::mipmapped_array, mipmap};
      break;
    }
  }
  fill(blank, 0);
  return blank;
}

void release(const Memory& memory) {
  switch (memory.kind) {
    case MemoryKind::device:
      return CUDA_CHECK(cudaFree(memory.address));
    case MemoryKind::host:
      return CUDA_CHECK(cudaFreeHost(memory.address));
    case MemoryKind::array:
      return CUDA_CHECK(cudaFreeArray(static_cast<cudaArray_t>(memory.address)));
    case MemoryKind::mipmapped_array:
      return CUDA_CHECK(cudaFreeMipmappedArray(static_cast<cudaMipmappedArray_t>(memory.address)));
  }
}

}  // namespace harness
