// OpenGL interop builds, and is refused when it is called. See texsim/cuda/refused.h.
#pragma once

// The toolkit's header includes this too. A machine that runs tests often lacks it.
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

#include "cuda_runtime_api.h"

enum cudaGLDeviceList {
  cudaGLDeviceListAll = 1,
  cudaGLDeviceListCurrentFrame,
  cudaGLDeviceListNextFrame
};

// clang-format off
inline cudaError_t cudaGLGetDevices(unsigned*, int*, unsigned, cudaGLDeviceList) TEXSIM_REFUSED
inline cudaError_t cudaGLSetGLDevice(int) TEXSIM_REFUSED
inline cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t*, unsigned, unsigned) TEXSIM_REFUSED
inline cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t*, unsigned, unsigned, unsigned) TEXSIM_REFUSED
    // clang-format on
