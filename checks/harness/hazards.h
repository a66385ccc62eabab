// Demands about faults that the hardware often forgives. None depends on timing or on where an
// allocation lands; lockstep.h says how. Make them before any other demand, whose verdict such a
// fault would leave to luck. Give them small inputs with no zeros, as they run the work many times.
// They show that a fault changes the result. texsim refuses the same faults where it does not.
#pragma once

#include "expect.h"

namespace harness {

// Nothing reads memory that is freed, or uses an object that is destroyed before the launch is
// known to be over. Neither is released twice.
void expect_safe_lifetimes(const std::string& what, const Work& work);

// Nothing that lies behind `input` reaches the result or a texture. `work_on` is to put all the
// values that it is given on the device.
void expect_no_reads_past_end(const std::string& what, const std::vector<float>& input,
                              const std::function<Work(const std::vector<float>&)>& work_on);

// No launch writes a texel and also fetches it to compute another texel of the same resource.
void expect_no_fetch_of_own_writes(const std::string& what, const Work& work);

// No launch or copy reads what another writes, or what the host writes to pinned memory, unless
// CUDA puts the two in order.
void expect_no_stream_races(const std::string& what, const Work& work);

// Some two launches are free to run at the same time.
void expect_overlap(const std::string& what, const Work& work);

}  // namespace harness
