// What is known of the program's own file: its lines, and where its constants are.
#pragma once

#include "access.h"

namespace texsim {

// The innermost calls on the way to an access. Taking it is cheap, and finding its line is not.
class Trace {
 public:
  Trace() = default;
  explicit Trace(Caller caller);

  const void* innermost() const { return returns_[0]; }
  // The innermost line that the user wrote, or `otherwise`.
  Site site(Site otherwise = {}) const;

 private:
  const void* returns_[8] = {};
};

// The innermost line that the user wrote among this thread's callers, through a signal too. Slow.
Site site_of_caller();

// The range of literals, constant tables and code round an address, or an empty one.
Range constants_at(const void* address);
// The calling thread's thread-local variables round an address, or an empty range.
Range thread_locals_at(const void* address);
bool is_code(const void* address);

// The line of the program's instruction at this offset from where it was loaded, or none if the
// instruction is from a library's header or from a function that the compiler wrote.
Site line_at(uintptr_t offset);

}  // namespace texsim
