// Where texsim's own files are: beside an installed texsimcc, or else where Meson built it.
#pragma once

#include <string>

namespace texsim {

struct Places {
  std::string home;  // Has libtexsim.so.
  std::string include, lacking_names;
};
const Places& places();

}  // namespace texsim
