// Variables in device memory, in shared memory and on a thread's stack. Each gets a name and empty
// space round it; include/texsim/device/storage.h shows how.
#include <algorithm>

#include "translate.h"

namespace texsim {
namespace {

std::string private_name(const char* what, size_t token) {
  return std::string("texsim_") + what + "_" + std::to_string(token);
}

std::string literal(std::string_view name) { return '"' + std::string(name) + '"'; }

std::string joined(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

struct Variables {
  std::vector<size_t> names;
  size_t end = nowhere;  // The `;`, if this is a declaration of variables.
};

// Reads `T a[3] = {...}, *b;`, and nothing that is an expression or a call.
Variables read_variables(const Source& t, size_t i) {
  Variables found;
  size_t name = nowhere;
  int words = 0;
  for (; i < t.size() && t.partner(i) >= i; i = t.next(i)) {
    if (t.is_word(i) && !is_specifier(t[i])) {
      words += t[i - 1] != "::";
      name = i;
    } else if (t[i] == "(" && t[i + 1] == "*" && t[t.next(i)] == "[") {
      name = t.partner(i) - 1;
      ++words;
    } else if (t[i] == "{" && words == 0) {
      ++words;  // A struct or union with no name.
    } else if (t[i] == "=" && words > 1) {
      while (t.next(i) < t.size() && !is_one_of(t[t.next(i)], {",", ";"})) i = t.next(i);
    } else if (is_one_of(t[i], {",", ";"}) && words > 1) {
      found.names.push_back(name);
      if (t[i] == ",") continue;
      found.end = i;
      break;
    } else if (!t.is_word(i) && !is_one_of(t[i], {"*", "::", "[", "{"}) &&
               !(t[i] == "<" && t.next(i) > i + 1) &&
               !(t[i] == "(" && (is_specifier(t[i - 1]) || t[i - 1] == "decltype"))) {
      break;
    }
  }
  return found;
}

void rewrite_dynamic_shared(Source& t, size_t begin, size_t keyword, size_t external) {
  size_t i = begin;
  while (i < t.size() && t[i] != ";" && (t[i] != "[" || t[i + 1] != "]")) i = t.next(i);
  if (t[i] != "[") return t.error(keyword, "extern __shared__ declares an array with no size");
  t.append(end_of_keyword(t, keyword), " static thread_local");
  t.erase(external);
  t.prepend(i - 1, "(&");
  t.append(i - 1, ")");
  while (t[i] == "[") i = t.next(i);
  t.append(i - 1, " = ::texsim::DynamicShared()");
}

// Whether the brace holds statements, none of which a jump can skip.
bool opens_plain_block(const Source& t, size_t brace) {
  if (t[brace - 1] == ")")
    return !is_one_of(t[t.partner(brace - 1) - 1], {"switch", "alignas", "__attribute__"});
  return is_one_of(t[brace - 1], {"else", "do", ";", "{", "}", ":", "]", "mutable", "const"});
}

void guard_statement(Source& t, size_t begin) {
  const Variables variables = read_variables(t, begin);
  if (variables.end == nowhere || precedes_expression(t[begin])) return;
  const auto mentions = [&](size_t from, size_t to, std::initializer_list<std::string_view> words) {
    while (from < to && !is_one_of(t[from], words)) ++from;
    return from < to;
  };
  const size_t first = variables.names[0];
  if (mentions(begin, first,
               {"__shared__", "constexpr", "typedef", "using", "extern", "delete", "{"}))
    return;
  for (const size_t token : variables.names) {
    const std::string name(t[token]);
    const std::string guard = private_name("guard", token);
    const std::string array = private_name("array", token);
    if (mentions(begin, first, {"static"})) {
      t.append(variables.end,
               joined({" [[maybe_unused]] static thread_local bool ", guard,
                       " = ::texsim::add_device_static(&", name, ", sizeof ", name, ");"}));
    } else if (t[token + 1] == "[" && !mentions(token + 1, variables.end, {name})) {
      t.replace(token, array);
      t.append(variables.end, joined({" ::texsim::Local<decltype(", array, ")> ", guard, "((void*)",
                                      array, ", ", literal(name), "); [[maybe_unused]] auto& ",
                                      name, " = ", guard, ".value();"}));
    }
  }
}

// A linker keeps a file's variables in order within each section, and these cover the three.
std::string gaps(const char* side, size_t token) {
  const std::string name = private_name(side, token);
  const std::string size = "[::texsim::Gaps::bytes] __attribute__((used, aligned(1)))";
  return " static char " + name + "a" + size + ", " + name + "b" + size +
         " = {1}; static const char " + name + "c" + size + " = {1}; static const ::texsim::Gaps " +
         name + "(" + name + "a, " + name + "b, " + name + "c); ";
}

}  // namespace

void register_variables(Source& t, const Declaration& d, const Dialect& dialect) {
  if (d.names.empty()) return;
  if (d.is_template()) return t.refuse(d.begin, "a device variable template");
  if (dialect.relocatable && d.has(t, "extern") && !d.has(t, "=")) return;
  const size_t keyword =
      std::min({d.find(t, "__device__"), d.find(t, "__constant__"), d.find(t, "__managed__")});
  if (!dialect.relocatable) make_private(t, d, keyword);
  // Clang would otherwise emit it at its first use, away from its gaps.
  t.append(end_of_keyword(t, keyword), " __attribute__((used))");
  t.prepend(d.begin, gaps("before", d.begin));
  for (const size_t name : d.names) {
    if (t[name - 1] == "," && !dialect.relocatable && !d.has(t, "constexpr"))
      t.prepend(name, private_name("gap", name) + "[16] __attribute__((used)) = {}, ");
    t.append(d.end, " static const ::texsim::Symbol " + private_name("symbol", name) +
                        " __attribute__((init_priority(101))) (" + std::string(t[name]) +
                        ", ::texsim::Symbol::" + (d.has(t, "__managed__") ? "managed" : "device") +
                        ", " + literal(t[name]) + ");");
  }
  t.append(d.end, gaps("after", d.begin));
}

void rewrite_shared(Source& t, size_t keyword) {
  size_t begin = keyword;
  while (t.is_word(begin - 1) || (t[begin - 1] == ")" && is_specifier(t[t.partner(begin - 1) - 1])))
    begin = t.partner(begin - 1) - (t[begin - 1] == ")");
  for (size_t i = begin; i < t.size() && t[i] != ";"; i = t.next(i)) {
    if (t[i] == "extern") return rewrite_dynamic_shared(t, begin, keyword, i);
    if (t[i] == "static") t.erase(i);
  }
  const Variables variables = read_variables(t, begin);
  if (variables.end == nowhere) return t.refuse(keyword, "this form of __shared__ declaration");
  const std::string holder = private_name("shared", keyword);
  std::string references = " };";
  for (const size_t token : variables.names) {
    const std::string name(t[token]);
    references += joined({" [[maybe_unused]] static thread_local auto& ", name,
                          " = ::texsim::shared<decltype(", holder, "::", name, "), texsim_device, ",
                          holder, ", ", std::to_string(token), ">(", literal(name), ");"});
  }
  t.prepend(begin, "struct " + holder + " { ");
  t.append(variables.end, references);
}

void guard_local_variables(Source& t, const Code& code) {
  for (size_t i = code.begin; i < code.end; ++i) {
    if (t[i] == "goto" || (t[i] == "constexpr" && i < code.body)) return;
  }
  for (size_t brace = code.body; brace < code.end; ++brace) {
    if (t[brace] != "{" || (brace != code.body && !opens_plain_block(t, brace))) continue;
    for (size_t i = brace + 1; i < t.partner(brace); i = t.next(i)) {
      if (is_one_of(t[i - 1], {"{", "}", ";"}) && t.is_word(i)) guard_statement(t, i);
    }
  }
}

}  // namespace texsim
