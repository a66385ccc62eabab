// texsim's CUDA runtime for C++. As with nvcc, every .cu file gets it without asking.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"
#include "texsim/cuda/overloads.h"

#ifdef __CUDACC__
#include "texsim/device/atomics.h"
#include "texsim/device/casts.h"
#include "texsim/device/intrinsics.h"
#include "texsim/device/kernels.h"
#include "texsim/device/maths.h"
#include "texsim/device/surface_functions.h"
#include "texsim/device/texture_functions.h"
#include "texsim/device/threads.h"
#endif

#endif
