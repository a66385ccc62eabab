// The four ways in which CUDA rounds.
#pragma once

namespace texsim {

enum class Rounding { nearest, zero, down, up };

}  // namespace texsim
