// texsim's driver API: contexts, memory, arrays, copies, textures and surfaces. The objects are the
// runtime's own, so a handle from one API works in the other.
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000
#define CUDAAPI
#define CUDA_CB

#ifdef __cplusplus
#include "texsim/driver/calls.h"
#endif

#endif
