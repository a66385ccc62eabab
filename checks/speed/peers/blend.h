#pragma once

__device__ inline float blend(float a, float b, float t) { return a + t * (b - a); }
