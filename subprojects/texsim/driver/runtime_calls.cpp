// What texsimcc does about the runtime API, in .cu and .cpp files alike.
#include "translate.h"

namespace texsim {

// A kernel's type says how to launch it, so `cudaLaunchKernel((void*)kernel, ...)` loses its cast.
static void uncast_kernel(Source& t, size_t first) {
  const bool is_named_cast = t[first] == "reinterpret_cast";
  const size_t type = first + 1 + is_named_cast;
  const size_t star = type + 1 + (t[type] == "const");
  if ((is_named_cast || t[first] == "(") && t[star - 1] == "void" && t[star] == "*" &&
      is_one_of(t[star + 1], {")", ">"}))
    t.erase(first, star + 2);
}

void mark_call_sites(Source& t, const Names& runtime_functions) {
  bool names_wrap = false;
  for (size_t i = 0; i < t.size(); ++i) {
    names_wrap |= is_one_of(t[i], {"cudaAddressModeWrap", "CU_TR_ADDRESS_MODE_WRAP"});
    if (!t[i].starts_with("cu") || !runtime_functions.contains(t[i])) continue;
    const size_t open = t[i + 1] == "<" ? t.next(i + 1) : i + 1;
    const size_t start = t[i - 1] == "::" ? i - 1 : i;
    const bool in_expression =
        precedes_expression(t[start - 1]) ||
        is_one_of(t[start - 1], {"(", ")", "{", "}", ";", ",", "=", "?", ":", "!", "|", "&", "<",
                                 ">", "+", "-", "*", "["});
    const size_t close = t.partner(open);
    if (t[start - 1] == "*" && t[start - 2] == "char") continue;  // A declaration.
    // The user's own class may have such a name, and its constructor is no call.
    if (t[open] != "(" || !in_expression || is_one_of(t[close + 1], {"{", "noexcept"})) continue;
    if (starts_with_one_of(t[i], {"cudaLaunchKernel", "cudaFunc", "cudaOccupancy"})) {
      for (size_t at = open; at < close; at = at == open ? at + 1 : t.next(at)) {
        const bool takes_kernel =
            t[i] == "cudaLaunchKernel" ? at == open : at == open || t[at] == ",";
        if (takes_kernel) uncast_kernel(t, at + 1);
      }
    }
    t.prepend(start, "(::texsim::CallSite(__builtin_FILE(), __builtin_LINE(), \"" +
                         std::string(t[i]) + "\"), ");
    t.append(close, ")");
  }
  if (names_wrap)
    t.append(
        t.size() - 1,
        " static const bool texsim_wrap __attribute__((unused)) = ::texsim::note_wrap_is_named();");
}

}  // namespace texsim
