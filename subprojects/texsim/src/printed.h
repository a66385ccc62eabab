// What a kernel prints. A warp's lanes print together on a GPU, and here they run one after
// another, so each text joins those that earlier lanes printed at the same step.
#pragma once

#include <texsim/site.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace texsim {

class Printed {
 public:
  struct Step {
    uint64_t block;
    std::string text;
  };

  void add(uint64_t block, unsigned rank, const char* pattern, const std::string& text);
  // Nothing printed from now on may move ahead of what is there.
  void barrier() { warp_ = none; }
  const std::vector<Step>& steps() const { return steps_; }
  size_t bytes() const { return bytes_; }

 private:
  static constexpr unsigned none = ~0U;

  std::vector<Step> steps_;
  unsigned warp_ = none, rank_ = none;
  std::map<const char*, std::vector<size_t>> steps_of_warp_;  // By pattern.
  size_t next_step_of_thread_ = 0, bytes_ = 0;
};

// Says, once for each launch, that it has printed more than is kept.
void report_overflow(Site site);

}  // namespace texsim
