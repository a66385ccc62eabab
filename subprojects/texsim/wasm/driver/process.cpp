#include "../spawn.h"
#include "places.h"
#include "system.h"

namespace texsim {

const Places& places() {
  static const Places fixed{"/usr/texsim", "/usr/texsim/include", "/usr/texsim/lacking.txt"};
  return fixed;
}

Outcome run(const Arguments& command) {
  const host::Child child = host::run(command, "/", 120, 16 << 20);
  if (child.ending.end != host::End::exited) return {Status::failed, child.output};
  return {child.ending.code == 0 ? Status::built : Status::wrong, child.output};
}

}  // namespace texsim
