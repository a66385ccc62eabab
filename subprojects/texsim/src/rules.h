// The rules that findings are filed under. The book explains each one.
#pragma once

#include <texsim/control.h>

namespace texsim::rule {

struct Rule {
  const char* name;
  Severity severity;
  // One mistake shows at many lines of a kernel. These are one finding if they have the same
  // thread, the same texture or surface, or that and the same text.
  enum Sameness { line, thread, object, text } one_for_each = line;
};

// clang-format off
#define TEXSIM_RULES(X) \
  X(out_of_bounds, "out-of-bounds", error, thread) \
  X(freed_memory, "freed-memory", error, thread) \
  X(host_pointer, "host-pointer", error, line) \
  X(host_access, "host-access", error, line) \
  X(unwritten_shared, "unwritten-shared", error, line) \
  X(shared_race, "shared-race", error, line) \
  X(global_race, "global-race", error, line) \
  X(fetch_shape, "fetch-shape", error, text) \
  X(fetch_type, "fetch-type", warning, text) \
  X(surface_type, "surface-type", warning, text) \
  X(null_handle, "null-handle", error, object) \
  X(dead_handle, "dead-handle", error, object) \
  X(double_release, "double-release", error, line) \
  X(released_in_use, "released-in-use", error, object) \
  X(freed_resource, "freed-resource", error, object) \
  X(leak, "leak", warning, line) \
  X(oversized_resource, "oversized-resource", error, line) \
  X(short_resource, "short-resource", warning, object) \
  X(unwritten_texel, "unwritten-texel", warning, object) \
  X(ignored_address_mode, "ignored-address-mode", warning, object) \
  X(ignored_setting, "ignored-setting", warning, object) \
  X(border_in_1d, "border-in-1d", warning, object) \
  X(layer_range, "layer-range", warning, object) \
  X(level_clamp, "level-clamp", warning, object) \
  X(missing_flag, "missing-flag", error, object) \
  X(read_after_write, "read-after-write", error, line) \
  X(stream_race, "stream-race", error, line) \
  X(kernel_fault, "kernel-fault", error, line) \
  X(outside_texture, "outside-texture", warning, object) \
  X(dropped_write, "dropped-write", warning, object) \
  X(printf_overflow, "printf-overflow", warning, line) \
  X(host_crash, "host-crash", error, line)
// clang-format on

#define TEXSIM_DEFINE_RULE(id, name, severity, sameness) \
  inline constexpr Rule id{name, Severity::severity, Rule::sameness};
TEXSIM_RULES(TEXSIM_DEFINE_RULE)
#undef TEXSIM_DEFINE_RULE

}  // namespace texsim::rule
