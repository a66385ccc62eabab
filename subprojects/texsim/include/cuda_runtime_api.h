// texsim's CUDA runtime API: the C functions and their types.
#pragma once

// Helper headers test for these to learn that the runtime is there.
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 13000
#define CUDART_CB
#define CUDARTAPI

#include "texsim/cuda/copies.h"
#include "texsim/cuda/device.h"
#include "texsim/cuda/refused.h"
#include "texsim/cuda/textures.h"
#include "texsim/site.h"

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline

// In a .cu file, texsimcc reads these words and takes them out.
#ifndef __CUDACC__
#define __host__
#define __device__
#define __global__
#define __constant__
#define __shared__
#define __managed__
#define __launch_bounds__(...)
#endif
