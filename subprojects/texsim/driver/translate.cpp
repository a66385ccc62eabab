// Device functions, and the order of the steps.
#include "translate.h"

#include <algorithm>

namespace texsim {

size_t end_of_keyword(const Source& t, size_t keyword) {
  return t[keyword + 1] == "alignas" ? t.partner(keyword + 2) : keyword;
}

// Without -rdc, each file has its own device variables and functions.
void make_private(Source& t, const Declaration& d, size_t keyword) {
  const size_t external = d.find(t, "extern");
  const bool is_specialisation =
      t[d.begin] == "template" && (t[d.begin + 1] != "<" || t[d.begin + 2] == ">");
  if (d.has(t, "static") || t[d.names[0] - 1] == "::" || is_specialisation) return;
  if (external != nowhere && t.is_literal(external + 1)) return;
  if (external != nowhere) t.erase(external);
  t.append(end_of_keyword(t, keyword), " static __attribute__((unused))");
}

namespace {

bool is_device_variable(const Source& t, const Declaration& d) {
  return !d.is_function() && !d.has(t, "__shared__") &&
         (d.has(t, "__device__") || d.has(t, "__constant__") || d.has(t, "__managed__"));
}

void use_device_library(Source& t, const Code& code) {
  for (size_t i = code.body; i < code.end; ++i) {
    if (is_one_of(t[i], {"asm", "__asm__"})) t.refuse(i, "inline PTX");
    if (t[i] == "<" && t[i + 1] == "<" && t[i + 2] == "<" && t[i - 1] != "operator")
      t.refuse(i, "a launch from device code");
    if (!is_one_of(t[i], {"printf", "__assert_fail"}) || is_one_of(t[i - 1], {".", "->"})) continue;
    if (t[i - 1] == "::" && t.is_word(i - 2) && t[i - 2] != "std" && !precedes_expression(t[i - 2]))
      continue;
    if (t[i - 1] == "::") t.erase(t[i - 2] == "std" ? i - 2 : i - 1, i);
    // The first half keeps the error for a missing #include <stdio.h>.
    t.replace(i, t[i] == "printf" ? "(static_cast<void>(::printf), "
                                    "::texsim::DevicePrintf{{__builtin_FILE(), __builtin_LINE()}})"
                                  : "::texsim::device_assert_fail");
  }
}

// Lambdas, and members of local classes, that are marked __device__.
void add_nested_functions(Source& t, size_t begin, size_t end, const Dialect& dialect,
                          std::vector<Code>& functions) {
  for (size_t i = begin; i < end; ++i) {
    if (t[i] != "__device__") continue;
    const bool on_host = t[i - 1] == "__host__" || t[i + 1] == "__host__";
    if (t[i - 1 - (t[i - 1] == "__host__")] == "]" && !dialect.extended_lambda)
      t.error(i, "a __device__ lambda needs --extended-lambda");
    size_t body = i;
    while (body < end && !is_one_of(t[body], {"{", ";"})) body = t.next(body);
    if (t[body] != "{") continue;
    if (!on_host && t[i + 1] == "(") t.append(t.partner(i + 1), dialect.device_attributes);
    functions.push_back({i, body, t.partner(body), true});
    i = t.partner(body);
  }
}

// CUDA 12 removed texture and surface references. People search for these words, which are nvcc's.
bool reject_references(Source& t, const std::vector<Declaration>& declarations) {
  bool found = false;
  for (const Declaration& d : declarations) {
    const size_t type = d.begin + is_one_of(t[d.begin], {"static", "extern"});
    if (!is_one_of(t[type], {"texture", "surface"}) || t[type + 1] != "<") continue;
    bool is_programs_own = false;
    for (size_t i = 1; i < type; ++i)
      is_programs_own |= t[i] == t[type] && is_one_of(t[i - 1], {"struct", "class", "using"});
    if (is_programs_own) continue;
    t.error(type, std::string(t[type]) + " is not a template");
    found = true;
  }
  return found;
}

void erase_keywords(Source& t) {
  for (size_t i = 0; i < t.size(); ++i) {
    if (is_one_of(t[i], {"__host__", "__device__", "__global__", "__constant__", "__managed__",
                         "__shared__", "__grid_constant__"}))
      t.erase(i);
    if (is_one_of(t[i], {"__launch_bounds__", "__maxnreg__"})) t.erase(i, t.next(i + 1));
    if (t[i] == "__noinline__" && !is_one_of(t[i - 1], {"(", ","})) t.erase(i);
    if (t[i] == "__shared__") rewrite_shared(t, i);
  }
}

}  // namespace

void translate_cuda(Source& t, const Dialect& dialect) {
  erase_keywords(t);
  rewrite_launches(t);
  if (!t.is_balanced()) return;  // The host compiler explains that best.

  const std::vector<Declaration> declarations = find_declarations(t);
  if (reject_references(t, declarations)) return;
  std::set<std::string_view> external_names = {"operator"};
  std::vector<Code> functions;
  for (const Declaration& d : declarations) {
    if (is_device_variable(t, d) && !d.is_member) register_variables(t, d, dialect);
    if (!d.is_function()) {
      if (d.has(t, "__global__")) t.refuse(d.begin, "this form of kernel declaration");
      continue;
    }
    const bool is_kernel = d.has(t, "__global__");
    const bool on_device = is_kernel || d.has(t, "__device__");
    const bool on_host = !on_device || d.has(t, "__host__");
    // A function's later declarations cannot be static if an earlier one was not.
    if (d.has(t, "friend") || (on_host && !d.is_member)) external_names.insert(t[d.names[0]]);
    if (!on_host && !is_kernel && !d.is_member && !dialect.relocatable &&
        external_names.count(t[d.names[0]]) == 0) {
      make_private(t, d, d.find(t, "__device__"));
    }
    if (d.body == nowhere) continue;
    if (is_kernel) rewrite_kernel(t, d, dialect);
    if (!is_kernel && !on_host) t.prepend(d.find(t, "__device__"), dialect.device_attributes);
    functions.push_back({d.begin, d.body, d.end, on_device});
    if (!on_device) add_nested_functions(t, d.body, d.end, dialect, functions);
  }
  for (const Code& code : functions) {
    if (code.on_device) use_device_library(t, code);
    if (code.on_device && dialect.guards_locals) guard_local_variables(t, code);
  }
  saturate_casts(t, functions);
  for (const Code& code : functions) {
    if (code.on_device) forbid_conversions(t, code);
  }
}

}  // namespace texsim
