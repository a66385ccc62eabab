// Places in the user's source, which findings name.
#pragma once

namespace texsim {

struct Site {
  const char* file = nullptr;
  int line = 0;
};

// texsimcc turns `cudaFree(p)` into `(texsim::CallSite("a.cu", 7, "cudaFree"), cudaFree(p))`, so
// the runtime knows the caller's line with no debug information, whatever wraps the call.
class CallSite {
 public:
  CallSite(const char* file, int line, const char* call) noexcept;
  CallSite(const CallSite&) = delete;
  CallSite& operator=(const CallSite&) = delete;
  ~CallSite();

 private:
  Site outer_;
  const char* outer_call_;
};

// Wrap is the value 0, so only the source tells whether a program chose it. texsimcc calls this for
// a file that names it.
bool note_wrap_is_named();

}  // namespace texsim
