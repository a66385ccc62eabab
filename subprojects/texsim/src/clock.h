// Which work CUDA's rules put before a point in a stream or a host thread.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>

namespace texsim {

// A piece of work: its stream, and how much work the device had been given before it.
struct Stamp {
  uint64_t stream = 0, issued_at = 0;
};

class Clock {
 public:
  bool includes(Stamp work) const {
    if (work.issued_at < all_before_) return true;
    const auto last = last_in_stream_.find(work.stream);
    return last != last_in_stream_.end() && work.issued_at <= last->second;
  }

  void add(Stamp work) {
    if (!includes(work)) last_in_stream_[work.stream] = work.issued_at;
  }

  void add_all_before(uint64_t issued_at) {
    all_before_ = std::max(all_before_, issued_at);
    std::erase_if(last_in_stream_, [this](const auto& last) { return last.second < all_before_; });
  }

  void add(const Clock& other) {
    add_all_before(other.all_before_);
    for (const auto& [stream, issued_at] : other.last_in_stream_) add(Stamp{stream, issued_at});
  }

 private:
  uint64_t all_before_ = 0;
  std::map<uint64_t, uint64_t> last_in_stream_;
};

// What the calling host thread knows to have finished.
const Clock& host_clock();
void learn(const Clock& finished);
// Whether more than one host thread has used the device.
bool has_host_threads();
// The calling thread may just have heard from another, through a lock, an atomic or a join.
void note_host_synchronisation();

}  // namespace texsim
