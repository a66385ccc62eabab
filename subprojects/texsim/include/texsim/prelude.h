// What texsimcc puts in front of every .cu file. With -std=c++14, it has that library only.
#pragma once

// texsimcc reads these words after preprocessing. They are macros for the sake of #ifndef.
#define __host__ __host__
#define __device__ __device__
#define __global__ __global__

#define __TEXSIM__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0

#include "../cuda_runtime.h"
