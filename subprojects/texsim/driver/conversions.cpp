// Conversions of a float to an integer that have no cast. See texsim/device/casts.h.
#include "translate.h"
#include "words.h"

namespace texsim {
namespace {

constexpr std::string_view make_errors = "#pragma GCC diagnostic error \"-Wfloat-conversion\"";

bool is_assignment(const Source& t, size_t i) {
  if (t[i] != "=" || (t[i + 1] == "=" && t.touches_next(i))) return false;
  if (is_one_of(t[i - 1], {"<", ">"}) && t.touches_next(i - 1)) return t[i - 2] == t[i - 1];
  return !is_one_of(t[i - 1], {"=", "!"});
}

bool ends_a_condition(const Source& t, size_t i) {
  return t[i] == ")" && is_one_of(t[t.partner(i) - 1], {"if", "while", "for", "constexpr"});
}

// What is converted is a whole argument, initialiser, right side or returned value.
void saturate_at(Source& t, size_t place) {
  size_t begin = place;
  while (begin > 0 && t.partner(begin - 1) <= begin - 1) begin = t.partner(begin - 1);
  const bool is_update = is_one_of(t[place], {"+", "-", "*", "/"}) && is_assignment(t, place + 1);
  int questions = 0;
  size_t end = begin;
  for (; end < t.size() && t.partner(end) >= end; end = t.next(end)) {
    if (is_update && end == place) break;
    const size_t last = t.next(end) - 1;
    const bool is_label = t[end] == ":" && questions == 0;
    questions += (t[end] == "?") - (t[end] == ":" && !is_label);
    const bool separates = is_one_of(t[end], {",", ";", "return", "else", "do"}) || is_label ||
                           is_assignment(t, end) || ends_a_condition(t, last) ||
                           (t[end] == "{" && (end == begin || is_one_of(t[last - 1], {";", "}"})));
    if (!separates) continue;
    if (end > place) break;
    begin = last + 1;
  }
  if (begin >= end) return;
  t.prepend(begin, is_update ? " ::texsim::updated(" : " ::texsim::implicit(");
  t.append(end - 1, ")");
}

}  // namespace

void forbid_conversions(Source& t, const Code& code) {
  t.append(code.body,
           "\n#pragma GCC diagnostic push\n" + std::string(make_errors) + t.line_marker(code.body));
  t.prepend(code.end, "\n#pragma GCC diagnostic pop" + t.line_marker(code.end));
}

std::string without_conversion_errors(std::string text) {
  for (size_t at = 0; (at = text.find(make_errors, at)) != text.npos;)
    text.replace(at, make_errors.size(), make_errors.size(), ' ');
  return text;
}

std::string saturate_conversions(const std::string& text, const std::string& messages) {
  std::set<std::string> places;
  for (const std::string& line : split(messages, "\n")) {
    // GCC also names constants, and doubles that become floats.
    if (line.ends_with("float-conversion]") &&
        !mentions(line, {"changes value", "to 'float'", "to ‘float’"}))
      places.insert(line.substr(0, line.find(": error: ")));
  }
  Source t(text);
  for (size_t i = 0; i < t.size() && !places.empty(); ++i) {
    if (places.contains(t.place(i))) saturate_at(t, i);
  }
  return t.edited();
}

}  // namespace texsim
