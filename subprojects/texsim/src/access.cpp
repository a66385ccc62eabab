#include "access.h"

#include "findings.h"

namespace texsim {

const char* verb_for(unsigned kinds) {
  return (kinds & writes) != 0 ? "writes" : (kinds & updates) != 0 ? "updates" : "reads";
}

// A block copy, or a member of a struct, is no element of its own size.
static size_t element_bytes(const Access& access, Range range) {
  const auto offset = static_cast<int64_t>(range.offset_of(access.start));
  const bool is_element = offset % static_cast<int64_t>(access.bytes) == 0 && access.bytes <= 32 &&
                          range.bytes % access.bytes == 0;
  return is_element ? access.bytes : 0;
}

std::string describe_access(const Access& access, Range range, const std::string& name) {
  const auto offset = static_cast<long long>(range.offset_of(access.start));
  const auto size = static_cast<long long>(element_bytes(access, range));
  const std::string part = size != 0 ? format("element %lld", offset / size)
                                     : format("%zu bytes from byte %lld", access.bytes, offset);
  return format("%s %s of %s", verb_for(access.kind), part.c_str(), name.c_str());
}

std::string describe_overrun(const Access& access, Range range, const std::string& name) {
  const size_t size = element_bytes(access, range);
  return describe_access(access, range, name) +
         (size != 0 ? format(", which has %zu of %zu bytes", range.bytes / size, size)
                    : format(", which has %zu bytes", range.bytes));
}

}  // namespace texsim
