// Why a call is refused. A check names its entry here, which gives the error that the call returns,
// the finding's rule, and the book's list of errors.
#pragma once

#include <texsim/cuda/errors.h>

namespace texsim::refusal {

struct Refusal {
  const char* name;
  cudaError_t error;
  const char* calls;
  const char* rule;  // Ends the finding, unless the numbers point to a slip.
  const char* cure;
};

// clang-format off
#define TEXSIM_REFUSALS(X) \
  X(array_shape, "array-shape", cudaErrorInvalidValue, \
    "`cudaMallocArray`, `cudaMalloc3DArray`, `cudaMallocMipmappedArray`", \
    "an array's extent has to fit its flags", \
    "Give a width of at least 1, and 0 for each dimension that the array lacks. A layered array's depth counts its layers. A cubemap is square, with a depth of 6 for each cube.") \
  X(array_limit, "array-limit", cudaErrorInvalidValue, \
    "`cudaMallocArray`, `cudaMalloc3DArray`, `cudaMallocMipmappedArray`", \
    "an array's extent counts texels, and each kind of array has a limit", \
    "Check that the width is not in bytes. Otherwise fold the data into another shape, or split it.") \
  X(mipmap_level, "mipmap-level", cudaErrorInvalidValue, \
    "`cudaGetMipmappedArrayLevel`", \
    "levels count from 0, and stop where the largest side is 1", \
    "Ask for at most 1 + floor(log2(largest side)) levels. The allocation drops any more in silence.") \
  X(copy_leaves_array, "copy-leaves-array", cudaErrorInvalidValue, \
    "`cudaMemcpy3D`, `cudaMemcpy2DToArray`, `cudaMemcpy2DFromArray` and the other copies of arrays", \
    "a copy has to lie inside its array", \
    "Widths and x offsets count texels in `cudaMemcpy3D`, and bytes in all the others. Pass a row's width, and not its pitch.") \
  X(copy_leaves_memory, "copy-leaves-memory", cudaErrorInvalidValue, \
    "every copy and memset", \
    "a copy or memset has to lie inside one allocation", \
    "Check the size against the allocation's. Add an offset in bytes only to a `char*`, and pass each side its own pitch.") \
  X(copy_pointer, "copy-pointer", cudaErrorInvalidValue, \
    "every copy and memset", \
    "the side that a call takes for the device's needs a live device allocation", \
    "Check the order of the arguments against the `cudaMemcpyKind`. An array needs the copies that name one, and a `__device__` variable needs `cudaMemcpyToSymbol`.") \
  X(copy_rows, "copy-rows", cudaErrorInvalidValue, \
    "`cudaMemcpy3D`, `cudaMemcpy2D`, `cudaMemset2D`, `cudaMemset3D`", \
    "a row has to fit in its pitch, which counts bytes, and the rows in their slice", \
    "Give `make_cudaPitchedPtr` the pitch in bytes, and then the width and the height of the whole buffer.") \
  X(copy_sides, "copy-sides", cudaErrorInvalidValue, \
    "`cudaMemcpy3D`", \
    "each side is either an array or a pointer, and two arrays have texels of one size", \
    "Zero the `cudaMemcpy3DParms`, and set one of `srcArray` and `srcPtr`, and one of `dstArray` and `dstPtr`.") \
  X(resource_type, "resource-type", cudaErrorInvalidValue, \
    "`cudaCreateTextureObject`, `cudaCreateSurfaceObject`", \
    "resType says which member of res is set, and a surface needs an array", \
    "Zero the `cudaResourceDesc`, and set `resType`. For a surface on a mipmap, use one level's array.") \
  X(resource_address, "resource-address", cudaErrorInvalidValue, \
    "`cudaCreateTextureObject`", \
    "devPtr has to be a multiple of textureAlignment", \
    "Start the texture where its allocation starts, and add the offset in the kernel.") \
  X(resource_pitch, "resource-pitch", cudaErrorInvalidValue, \
    "`cudaCreateTextureObject`", \
    "a pitched texture's rows have to be aligned", \
    "Allocate with `cudaMallocPitch` and pass the pitch that it gives, or copy into an array.") \
  X(resource_limit, "resource-limit", cudaErrorInvalidValue, \
    "`cudaCreateTextureObject`", \
    "linear and pitched textures have limits of their own", \
    "Check that `width` counts texels. Otherwise use wider texels, another shape, or several textures.") \
  X(unknown_value, "unknown-value", cudaErrorInvalidValue, \
    "`cudaCreateTextureObject`, and any call with flags or a setting", \
    "CUDA does not accept that value", \
    "A descriptor that was not zeroed holds garbage in the fields that you did not set. Declare it with `{}`.") \
  X(null_argument, "null-argument", cudaErrorInvalidValue, \
    "any call", \
    "the call needs a pointer there", \
    "Pass the address of the variable that gets the result.") \
  X(dead_object, "dead-object", cudaErrorInvalidValue, \
    "`cudaGetTextureObjectResourceDesc` and the like", \
    "only a live object has descriptors", \
    "Ask before the object is destroyed.") \
  X(wrong_memory, "wrong-memory", cudaErrorInvalidValue, \
    "`cudaFree`, `cudaFreeHost`, `cudaHostRegister`, `cudaHostGetDevicePointer`, `cudaMemPrefetchAsync`", \
    "each of these calls takes one kind of memory", \
    "Release memory once, by the pointer that was allocated, with the call that matches its allocation.") \
  X(launch, "refused-launch", cudaErrorInvalidValue, \
    "a launch, by way of `cudaGetLastError`", \
    "the kernel does not run, and only cudaGetLastError says so", \
    "Check that the grid comes before the block, that neither is empty, and that a block has at most 1024 threads. Before CUDA 13 this is `cudaErrorInvalidConfiguration`, \"invalid configuration argument\".") \
  X(out_of_memory, "out-of-memory", cudaErrorMemoryAllocation, \
    "every allocation", \
    "the device has no room", \
    "Look for a negative or overflowing size, and for an allocation in a loop with no release.") \
  X(too_many_objects, "too-many-objects", cudaErrorMemoryAllocation, \
    "`cudaCreateTextureObject`, `cudaCreateSurfaceObject`", \
    "the table of handles is full", \
    "Destroy each object. Freeing its array does not do that.") \
  X(copy_pitch, "copy-pitch", cudaErrorInvalidPitchValue, \
    "`cudaMemcpy2D`, `cudaMemcpy2DToArray`, `cudaMemcpy2DFromArray`, `cudaMemcpy3D`", \
    "a pitch is the distance between rows in bytes, so it is at least a row's width", \
    "For packed rows, pass `width * sizeof(T)` as the pitch. In `cudaMemcpy3D`, `ysize` is at least the copy's height.") \
  X(not_a_symbol, "not-a-symbol", cudaErrorInvalidSymbol, \
    "`cudaMemcpyToSymbol`, `cudaMemcpyFromSymbol`, `cudaGetSymbolAddress`", \
    "a symbol is a __device__ or __constant__ variable itself, with no & and no quotes", \
    "Pass the variable by name. For a pointer from `cudaMalloc`, use `cudaMemcpy`.") \
  X(channel_format, "channel-format", cudaErrorInvalidChannelDescriptor, \
    "every array's allocation, and `cudaCreateTextureObject`", \
    "a texel has 1, 2 or 4 equal channels: integers of 8, 16 or 32 bits, or floats of 16 or 32", \
    "Pad three channels to four. Store a `double` as an `int2`, and use `cudaCreateChannelDescHalf` for `half`.") \
  X(copy_direction, "copy-direction", cudaErrorInvalidMemcpyDirection, \
    "the copies of arrays and symbols", \
    "arrays and symbols are on the device, and the cudaMemcpyKind has to say so", \
    "Name the true direction, or pass `cudaMemcpyDefault`.") \
  X(filtered_integers, "filtered-integers", cudaErrorInvalidFilterSetting, \
    "`cudaCreateTextureObject`", \
    "the linear filter needs a fetch that returns floats", \
    "Read 8- and 16-bit integers with `cudaReadModeNormalizedFloat`. Store 32-bit ones as floats, or use the point filter.") \
  X(normalized_read, "normalized-read", cudaErrorInvalidNormSetting, \
    "`cudaCreateTextureObject`", \
    "cudaReadModeNormalizedFloat is for 8- and 16-bit integers", \
    "Use `cudaReadModeElementType`. Coordinates from 0 to 1 are another setting, `normalizedCoords`.") \
  X(no_such_device, "no-such-device", cudaErrorInvalidDevice, \
    "`cudaSetDevice`, and any call that names a device", \
    "devices count from 0, and texsim has one", \
    "Ask `cudaGetDeviceCount`.") \
  X(no_context, "no-context", cudaErrorDeviceUninitialized, \
    "the driver API's calls", \
    "a driver call needs a current context on its thread", \
    "Create one, or make a runtime call such as `cudaFree(0)` first.") \
  X(no_cu_init, "no-cuinit", cudaErrorInitializationError, \
    "the driver API's calls", \
    "the driver has to be started", \
    "Call `cuInit(0)` first.") \
  X(own_peer, "own-peer", cudaErrorPeerAccessUnsupported, \
    "`cudaDeviceEnablePeerAccess`", \
    "a device is not its own peer", \
    "Ask `cudaDeviceCanAccessPeer` first.") \
  X(no_handle, "no-handle", cudaErrorInvalidResourceHandle, \
    "any call that takes an array, a stream or an event", \
    "it was never created, or its creation failed", \
    "Check the status of the call that creates it, and that it has not been released.") \
  X(untimed_event, "untimed-event", cudaErrorInvalidResourceHandle, \
    "`cudaEventElapsedTime`", \
    "both events have to be recorded, with timing", \
    "Record both, and create them without `cudaEventDisableTiming`.") \
  X(not_capturing, "not-capturing", cudaErrorIllegalState, \
    "`cudaEventRecordWithFlags`", \
    "that flag is for a stream that is being captured", \
    "Use `cudaEventRecord`.") \
  X(unfinished_event, "unfinished-event", cudaErrorNotReady, \
    "`cudaEventElapsedTime`", \
    "the host has to wait for both events", \
    "Call `cudaEventSynchronize` on the later one first.") \
  X(already_registered, "already-registered", cudaErrorHostMemoryAlreadyRegistered, \
    "`cudaHostRegister`", \
    "a byte can be registered only once", \
    "Call `cudaHostUnregister` first.")
// clang-format on

#define TEXSIM_DEFINE(id, ...) inline constexpr Refusal id{__VA_ARGS__};
TEXSIM_REFUSALS(TEXSIM_DEFINE)
#undef TEXSIM_DEFINE

#define TEXSIM_ADDRESS(id, ...) &(id),
inline constexpr const Refusal* all[] = {TEXSIM_REFUSALS(TEXSIM_ADDRESS)};
#undef TEXSIM_ADDRESS

}  // namespace texsim::refusal
