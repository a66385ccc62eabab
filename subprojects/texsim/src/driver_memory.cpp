// The driver API: linear memory, copies and memsets. Widths and x offsets always count bytes.
#include "driver_call.h"
#include "transfer.h"

namespace texsim {
namespace {

// One side of a copy, as the driver's descriptors give it.
struct End {
  CUmemorytype type;
  const void* host;
  CUdeviceptr memory;
  CUarray array;
  cudaPos corner;
  size_t pitch, height;
};

End on_host(const void* start) { return {CU_MEMORYTYPE_HOST, start, 0, nullptr, {}, 0, 0}; }
End in_memory(CUdeviceptr start) {
  return {CU_MEMORYTYPE_DEVICE, nullptr, start, nullptr, {}, 0, 0};
}
End in_row(CUarray array, size_t x_bytes) {
  return {CU_MEMORYTYPE_ARRAY, nullptr, 0, array, {x_bytes, 0, 0}, 0, 0};
}

Side side_of(const char* side, const End& end, cudaExtent box) {
  TEXSIM_REQUIRE(end.type >= CU_MEMORYTYPE_HOST && end.type <= CU_MEMORYTYPE_UNIFIED, unknown_value,
                 "the %s's memory type is %u", side, end.type);
  if (end.type == CU_MEMORYTYPE_ARRAY) {
    TEXSIM_GIVEN(end.array, "the array");
    return array_side(as_array(end.array), end.corner, box);
  }
  // A pitch or a height of 0 means that of the copy.
  const cudaPitchedPtr whole{
      end.type == CU_MEMORYTYPE_HOST ? as_bytes(end.host) : as_pointer(end.memory),
      end.pitch != 0 ? end.pitch : sum(end.corner.x, box.width), 0,
      end.height != 0 ? end.height : sum(end.corner.y, box.height)};
  return box_side(side, whole, end.corner, box, end.type == CU_MEMORYTYPE_DEVICE);
}

void copy_ends(const End& to, const End& from, cudaExtent box, When when) {
  const Side source = side_of("source", from, box);
  copy(side_of("destination", to, box), source, box, when);
}

void copy_row(const End& to, const End& from, size_t bytes, When when) {
  copy_ends(to, from, {bytes, 1, 1}, when);
}

void copy_rectangle(const CUDA_MEMCPY2D* c, When when) {
  TEXSIM_GIVEN(c, "the CUDA_MEMCPY2D");
  copy_ends({c->dstMemoryType,
             c->dstHost,
             c->dstDevice,
             c->dstArray,
             {c->dstXInBytes, c->dstY, 0},
             c->dstPitch,
             0},
            {c->srcMemoryType,
             c->srcHost,
             c->srcDevice,
             c->srcArray,
             {c->srcXInBytes, c->srcY, 0},
             c->srcPitch,
             0},
            {c->WidthInBytes, c->Height, 1}, when);
}

void copy_box(const CUDA_MEMCPY3D* c, When when) {
  TEXSIM_GIVEN(c, "the CUDA_MEMCPY3D");
  copy_ends({c->dstMemoryType,
             c->dstHost,
             c->dstDevice,
             c->dstArray,
             {c->dstXInBytes, c->dstY, c->dstZ},
             c->dstPitch,
             c->dstHeight},
            {c->srcMemoryType,
             c->srcHost,
             c->srcDevice,
             c->srcArray,
             {c->srcXInBytes, c->srcY, c->srcZ},
             c->srcPitch,
             c->srcHeight},
            {c->WidthInBytes, c->Height, c->Depth}, when);
}

void fill_rows(CUdeviceptr to, size_t pitch, Pattern pattern, size_t width, size_t height,
               CUstream stream) {
  TEXSIM_REQUIRE(to % pattern.bytes == 0, unknown_value, "the address is not a multiple of %zu",
                 pattern.bytes);
  const cudaExtent box{product(width, pattern.bytes), height, 1};
  fill(box_side("destination", {as_pointer(to), pitch, 0, 0}, {}, box, true), pattern, box, stream);
}

}  // namespace
}  // namespace texsim

using namespace texsim;

CUresult cuMemAlloc(CUdeviceptr* memory, size_t bytes) {
  return driver_call([&] {
    TEXSIM_REQUIRE(bytes > 0, unknown_value, "the size is 0");
    pass_on(cudaMalloc(reinterpret_cast<void**>(memory), bytes));
  });
}
CUresult cuMemAllocPitch(CUdeviceptr* memory, size_t* pitch, size_t width_bytes, size_t height,
                         unsigned element_bytes) {
  return driver_call([&] {
    TEXSIM_REQUIRE(element_bytes == 4 || element_bytes == 8 || element_bytes == 16, unknown_value,
                   "an element has %u bytes, and not 4, 8 or 16", element_bytes);
    pass_on(cudaMallocPitch(reinterpret_cast<void**>(memory), pitch, width_bytes, height));
  });
}
CUresult cuMemAllocManaged(CUdeviceptr* memory, size_t bytes, unsigned flags) {
  return driver_call(
      [&] { pass_on(cudaMallocManaged(reinterpret_cast<void**>(memory), bytes, flags)); });
}
CUresult cuMemAllocHost(void** memory, size_t bytes) {
  return driver_call([&] { pass_on(cudaMallocHost(memory, bytes)); });
}
CUresult cuMemHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return driver_call([&] { pass_on(cudaHostAlloc(memory, bytes, flags)); });
}
CUresult cuMemHostGetDevicePointer(CUdeviceptr* memory, void* host, unsigned flags) {
  return driver_call(
      [&] { pass_on(cudaHostGetDevicePointer(reinterpret_cast<void**>(memory), host, flags)); });
}
CUresult cuMemFree(CUdeviceptr memory) {
  return driver_call([&] { pass_on(cudaFree(as_pointer(memory))); });
}
CUresult cuMemFreeHost(void* memory) {
  return driver_call([&] { pass_on(cudaFreeHost(memory)); });
}
CUresult cuMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  return driver_call([&] { pass_on(cudaMemGetInfo(free_bytes, total_bytes)); });
}
CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return driver_call(
      [&] { pass_on(cudaMemcpy(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDefault)); });
}
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return driver_call([&] {
    pass_on(cudaMemcpyAsync(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDefault, stream));
  });
}
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t bytes) {
  return driver_call(
      [&] { pass_on(cudaMemcpy(as_pointer(to), from, bytes, cudaMemcpyHostToDevice)); });
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream stream) {
  return driver_call([&] {
    pass_on(cudaMemcpyAsync(as_pointer(to), from, bytes, cudaMemcpyHostToDevice, stream));
  });
}
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t bytes) {
  return driver_call(
      [&] { pass_on(cudaMemcpy(to, as_pointer(from), bytes, cudaMemcpyDeviceToHost)); });
}
CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return driver_call([&] {
    pass_on(cudaMemcpyAsync(to, as_pointer(from), bytes, cudaMemcpyDeviceToHost, stream));
  });
}
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return driver_call([&] {
    pass_on(cudaMemcpy(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDeviceToDevice));
  });
}
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return driver_call([&] {
    pass_on(
        cudaMemcpyAsync(as_pointer(to), as_pointer(from), bytes, cudaMemcpyDeviceToDevice, stream));
  });
}
CUresult cuMemcpyHtoA(CUarray to, size_t x_bytes, const void* from, size_t bytes) {
  return driver_call([&] { copy_row(in_row(to, x_bytes), on_host(from), bytes, {}); });
}
CUresult cuMemcpyHtoAAsync(CUarray to, size_t x_bytes, const void* from, size_t bytes,
                           CUstream stream) {
  return driver_call([&] { copy_row(in_row(to, x_bytes), on_host(from), bytes, stream); });
}
CUresult cuMemcpyAtoH(void* to, CUarray from, size_t x_bytes, size_t bytes) {
  return driver_call([&] { copy_row(on_host(to), in_row(from, x_bytes), bytes, {}); });
}
CUresult cuMemcpyAtoHAsync(void* to, CUarray from, size_t x_bytes, size_t bytes, CUstream stream) {
  return driver_call([&] { copy_row(on_host(to), in_row(from, x_bytes), bytes, stream); });
}
CUresult cuMemcpyDtoA(CUarray to, size_t x_bytes, CUdeviceptr from, size_t bytes) {
  return driver_call([&] { copy_row(in_row(to, x_bytes), in_memory(from), bytes, {}); });
}
CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t x_bytes, size_t bytes) {
  return driver_call([&] { copy_row(in_memory(to), in_row(from, x_bytes), bytes, {}); });
}
CUresult cuMemcpyAtoA(CUarray to, size_t to_x_bytes, CUarray from, size_t from_x_bytes,
                      size_t bytes) {
  return driver_call(
      [&] { copy_row(in_row(to, to_x_bytes), in_row(from, from_x_bytes), bytes, {}); });
}
CUresult cuMemcpy2D(const CUDA_MEMCPY2D* copy) {
  return driver_call([&] { copy_rectangle(copy, {}); });
}
CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D* copy) {
  return driver_call([&] { copy_rectangle(copy, {}); });
}
CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* copy, CUstream stream) {
  return driver_call([&] { copy_rectangle(copy, stream); });
}
CUresult cuMemcpy3D(const CUDA_MEMCPY3D* copy) {
  return driver_call([&] { copy_box(copy, {}); });
}
CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D* copy, CUstream stream) {
  return driver_call([&] { copy_box(copy, stream); });
}
CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return driver_call([&] { fill_rows(to, 0, {value, 1}, count, 1, nullptr); });
}
CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return driver_call([&] { fill_rows(to, 0, {value, 1}, count, 1, stream); });
}
CUresult cuMemsetD2D8(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                      size_t height) {
  return driver_call([&] { fill_rows(to, pitch, {value, 1}, width, height, nullptr); });
}
CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return driver_call([&] { fill_rows(to, 0, {value, 2}, count, 1, nullptr); });
}
CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return driver_call([&] { fill_rows(to, 0, {value, 2}, count, 1, stream); });
}
CUresult cuMemsetD2D16(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                       size_t height) {
  return driver_call([&] { fill_rows(to, pitch, {value, 2}, width, height, nullptr); });
}
CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return driver_call([&] { fill_rows(to, 0, {value, 4}, count, 1, nullptr); });
}
CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return driver_call([&] { fill_rows(to, 0, {value, 4}, count, 1, stream); });
}
CUresult cuMemsetD2D32(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height) {
  return driver_call([&] { fill_rows(to, pitch, {value, 4}, width, height, nullptr); });
}
