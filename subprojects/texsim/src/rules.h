// The rules that findings are filed under. The book explains each one.
#pragma once

#include <texsim/control.h>

namespace texsim::rule {

struct Rule {
  const char* name;
  Severity severity;
};

inline constexpr Rule out_of_bounds{"out-of-bounds", Severity::error};
inline constexpr Rule freed_memory{"freed-memory", Severity::error};
inline constexpr Rule host_pointer{"host-pointer", Severity::error};
inline constexpr Rule host_access{"host-access", Severity::error};
inline constexpr Rule unwritten_shared{"unwritten-shared", Severity::error};
inline constexpr Rule shared_race{"shared-race", Severity::error};
inline constexpr Rule global_race{"global-race", Severity::error};
inline constexpr Rule fetch_shape{"fetch-shape", Severity::error};
inline constexpr Rule fetch_type{"fetch-type", Severity::warning};
inline constexpr Rule surface_type{"surface-type", Severity::warning};
inline constexpr Rule null_handle{"null-handle", Severity::error};
inline constexpr Rule dead_handle{"dead-handle", Severity::error};
inline constexpr Rule double_release{"double-release", Severity::error};
inline constexpr Rule released_in_use{"released-in-use", Severity::error};
inline constexpr Rule freed_resource{"freed-resource", Severity::error};
inline constexpr Rule leak{"leak", Severity::warning};
inline constexpr Rule oversized_resource{"oversized-resource", Severity::error};
inline constexpr Rule short_resource{"short-resource", Severity::warning};
inline constexpr Rule unwritten_texel{"unwritten-texel", Severity::warning};
inline constexpr Rule ignored_address_mode{"ignored-address-mode", Severity::warning};
inline constexpr Rule ignored_setting{"ignored-setting", Severity::warning};
inline constexpr Rule border_in_1d{"border-in-1d", Severity::warning};
inline constexpr Rule layer_range{"layer-range", Severity::warning};
inline constexpr Rule level_clamp{"level-clamp", Severity::warning};
inline constexpr Rule missing_flag{"missing-flag", Severity::error};
inline constexpr Rule read_after_write{"read-after-write", Severity::error};
inline constexpr Rule stream_race{"stream-race", Severity::error};
inline constexpr Rule refused_launch{"refused-launch", Severity::warning};
inline constexpr Rule kernel_fault{"kernel-fault", Severity::error};

}  // namespace texsim::rule
