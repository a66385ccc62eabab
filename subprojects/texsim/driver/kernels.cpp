// Kernel definitions and <<<>>>.
#include "translate.h"

namespace texsim {
namespace {

bool is_three(const Source& t, size_t i, std::string_view angle) {
  return t[i] == angle && t[i + 1] == angle && t[i + 2] == angle;
}

bool is_operand(const Source& t, size_t i) { return t.is_word(i) && !precedes_expression(t[i]); }

size_t start_of_template_arguments(const Source& t, size_t close) {
  int depth = 0;
  for (size_t i = close; i < t.size() && t[i] != ";" && t.partner(i) <= i; i = t.partner(i) - 1) {
    depth += (t[i] == ">") - (t[i] == "<");
    if (depth == 0) return i;
  }
  return nowhere;
}

// The first token of what is launched, such as `ns::blur<float, 3>`, `(*kernel)` or `table[i]`.
size_t start_of_kernel(const Source& t, size_t end) {
  size_t start = end;
  while (true) {
    if (t[start - 1] == ">") start = start_of_template_arguments(t, start - 1);
    if (is_one_of(t[start - 1], {")", "]"})) {
      start = t.partner(start - 1);
      if (is_operand(t, start - 1) || is_one_of(t[start - 1], {"]", ">"})) continue;
      return start;
    }
    if (!is_operand(t, start - 1)) return nowhere;
    --start;
    if (t[start - 1] == "template") --start;
    if (!is_one_of(t[start - 1], {"::", ".", "->"})) return start;
    --start;
    if (t[start] == "::" && !is_operand(t, start - 1) && t[start - 1] != ">") return start;
  }
}

size_t end_of_configuration(const Source& t, size_t i) {
  for (; i < t.size() && t[i] != ";" && t.partner(i) >= i; i = t.partner(i) + 1) {
    if (is_three(t, i, ">") && t[i + 3] == "(") return i;
  }
  return nowhere;
}

// The parameter's name, which is made up if it has none.
std::string name_parameter(Source& t, size_t begin, size_t end) {
  bool has_type = false;
  size_t i = begin;
  while (i < end && t[i] != "=" && t[i] != ")" && (t[i] != "[" || t[i + 1] == "[")) {
    if (t.is_word(i) && !is_specifier(t[i])) {
      if (has_type && !is_builtin_type(t[i]) && t[i - 1] != "::") return std::string(t[i]);
      has_type = true;
    }
    i = t[i] == "(" && t[i + 1] == "*" ? i + 1 : t.next(i);
  }
  std::string name = "texsim_unnamed_" + std::to_string(begin);
  t.prepend(i, " " + name);
  return name;
}

}  // namespace

void rewrite_launches(Source& t) {
  for (size_t open = 0; open < t.size(); ++open) {
    if (!is_three(t, open, "<") || t[open - 1] == "operator") continue;
    const size_t start = start_of_kernel(t, open);
    const size_t close = end_of_configuration(t, open + 3);
    if (start == nowhere || close == nowhere) {
      t.error(open, "a launch has the form kernel<<<grid, block>>>(arguments)");
      open += 2;
      continue;
    }
    t.erase(start, open + 3);
    t.erase(close, close + 3);
    t.replace(start, "(::texsim::Configuration({__builtin_FILE(), __builtin_LINE()},");
    t.replace(close, "), " + t.spell(start, open));
    t.append(t.partner(close + 3), ")");
    open += 2;
  }
}

void rewrite_kernel(Source& t, const Declaration& kernel, const Dialect& dialect) {
  std::string parameters;
  std::string arguments;
  const size_t close = t.partner(kernel.parameters);
  for (size_t begin = kernel.parameters + 1, end = begin; begin < close; begin = ++end) {
    bool is_pack = false;
    bool in_default = false;
    for (; end < close && t[end] != ","; end = t.next(end)) {
      is_pack |= t[end] == "...";
      in_default |= t[end] == "=";
      if (t[end] == "&" && !in_default) {
        t.refuse(end,
                 "a reference as a kernel's parameter: it is the address of "
                 "the caller's object, and most GPUs cannot read the host's memory");
      }
    }
    if (t[begin] == "void" && end == begin + 1) break;
    const std::string name = name_parameter(t, begin, end);
    const char* dots = is_pack ? "..." : "";
    parameters.append(parameters.empty() ? "" : ", ").append("::texsim::Argument<decltype(");
    parameters.append(name).append(")>").append(dots).append(" ").append(name).append(
        " [[maybe_unused]]");
    arguments.append("(void*)__builtin_addressof(")
        .append(name)
        .append(")")
        .append(dots)
        .append(", ");
  }

  const size_t bounds = kernel.find(t, "__launch_bounds__");
  const std::string max_threads =
      bounds == nowhere ? "0" : "::texsim::launch_bounds" + t.spell(bounds + 1, t.next(bounds + 1));
  const std::string name(t[kernel.names[0]]);
  t.prepend(kernel.body, "{ struct texsim_device { " + dialect.device_attributes + " static void " +
                             name + "(" + parameters + ") ");
  t.append(kernel.end, " }; void* texsim_arguments[] = {" + arguments +
                           "nullptr}; ::texsim::launch(" + max_threads +
                           ", ::texsim::static_shared_bytes<texsim_device>, &texsim_device::" +
                           name + ", texsim_arguments); }");
}

}  // namespace texsim
