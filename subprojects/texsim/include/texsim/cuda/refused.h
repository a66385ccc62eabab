// What a texture program often has beside the part that texsim can run. These calls build, and are
// refused when they are made. driver/lacking.txt names what does not build.
#pragma once

#include "streams.h"
#include "textures.h"

namespace texsim {
cudaError_t refuse_call(const char* name);
}
#define TEXSIM_REFUSED                    \
  {                                       \
    return texsim::refuse_call(__func__); \
  }

enum cudaResourceViewFormat {
  cudaResViewFormatNone,
  cudaResViewFormatUnsignedChar1,
  cudaResViewFormatUnsignedChar2,
  cudaResViewFormatUnsignedChar4,
  cudaResViewFormatSignedChar1,
  cudaResViewFormatSignedChar2,
  cudaResViewFormatSignedChar4,
  cudaResViewFormatUnsignedShort1,
  cudaResViewFormatUnsignedShort2,
  cudaResViewFormatUnsignedShort4,
  cudaResViewFormatSignedShort1,
  cudaResViewFormatSignedShort2,
  cudaResViewFormatSignedShort4,
  cudaResViewFormatUnsignedInt1,
  cudaResViewFormatUnsignedInt2,
  cudaResViewFormatUnsignedInt4,
  cudaResViewFormatSignedInt1,
  cudaResViewFormatSignedInt2,
  cudaResViewFormatSignedInt4,
  cudaResViewFormatHalf1,
  cudaResViewFormatHalf2,
  cudaResViewFormatHalf4,
  cudaResViewFormatFloat1,
  cudaResViewFormatFloat2,
  cudaResViewFormatFloat4,
  cudaResViewFormatUnsignedBlockCompressed1,
  cudaResViewFormatUnsignedBlockCompressed2,
  cudaResViewFormatUnsignedBlockCompressed3,
  cudaResViewFormatUnsignedBlockCompressed4,
  cudaResViewFormatSignedBlockCompressed4,
  cudaResViewFormatUnsignedBlockCompressed5,
  cudaResViewFormatSignedBlockCompressed5,
  cudaResViewFormatUnsignedBlockCompressed6H,
  cudaResViewFormatSignedBlockCompressed6H,
  cudaResViewFormatUnsignedBlockCompressed7
};
struct cudaResourceViewDesc {
  cudaResourceViewFormat format;
  size_t width, height, depth;
  unsigned firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer, reserved[16];
};

using cudaGraphicsResource_t = struct cudaGraphicsResource*;
enum cudaGraphicsMapFlags {
  cudaGraphicsMapFlagsNone,
  cudaGraphicsMapFlagsReadOnly,
  cudaGraphicsMapFlagsWriteDiscard
};
enum cudaGraphicsRegisterFlags {
  cudaGraphicsRegisterFlagsNone = 0,
  cudaGraphicsRegisterFlagsReadOnly = 1,
  cudaGraphicsRegisterFlagsWriteDiscard = 2,
  cudaGraphicsRegisterFlagsSurfaceLoadStore = 4,
  cudaGraphicsRegisterFlagsTextureGather = 8
};

using cudaGraph_t = struct CUgraph_st*;
using cudaGraphExec_t = struct CUgraphExec_st*;
enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed
};

using cudaIpcMemHandle_t = struct cudaIpcMemHandle_st {
  char reserved[64];
};
#define cudaIpcMemLazyEnablePeerAccess 0x01

// clang-format off
inline cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc*, cudaTextureObject_t) TEXSIM_REFUSED
inline cudaError_t cudaGraphicsMapResources(int, cudaGraphicsResource_t*, cudaStream_t = nullptr) TEXSIM_REFUSED
inline cudaError_t cudaGraphicsUnmapResources(int, cudaGraphicsResource_t*, cudaStream_t = nullptr) TEXSIM_REFUSED
inline cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t) TEXSIM_REFUSED
inline cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t, unsigned) TEXSIM_REFUSED
inline cudaError_t cudaGraphicsResourceGetMappedPointer(void**, size_t*, cudaGraphicsResource_t) TEXSIM_REFUSED
inline cudaError_t cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t*, cudaGraphicsResource_t) TEXSIM_REFUSED
inline cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t*, cudaGraphicsResource_t, unsigned, unsigned) TEXSIM_REFUSED
inline cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode) TEXSIM_REFUSED
inline cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t*) TEXSIM_REFUSED
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t*, cudaGraph_t, unsigned long long = 0) TEXSIM_REFUSED
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t*, cudaGraph_t, struct CUgraphNode_st**, char*, size_t) TEXSIM_REFUSED
inline cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t) TEXSIM_REFUSED
inline cudaError_t cudaGraphExecDestroy(cudaGraphExec_t) TEXSIM_REFUSED
inline cudaError_t cudaGraphDestroy(cudaGraph_t) TEXSIM_REFUSED
inline cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t*, void*) TEXSIM_REFUSED
inline cudaError_t cudaIpcOpenMemHandle(void**, cudaIpcMemHandle_t, unsigned) TEXSIM_REFUSED
inline cudaError_t cudaIpcCloseMemHandle(void*) TEXSIM_REFUSED
inline cudaError_t cudaDeviceDisablePeerAccess(int) TEXSIM_REFUSED
    // clang-format on
