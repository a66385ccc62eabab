#include "findings.h"

#include <texsim/control.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "device.h"

namespace texsim {
namespace {

thread_local Site innermost_call;
thread_local const char* innermost_name = nullptr;
bool enabled = true, has_printed = false;
void (*finding_handler)(const Finding&) = nullptr;

std::set<std::string> read_muted_rules() {
#define TEXSIM_RULE_NAME(id, name, ...) name,
  const std::set<std::string> known = {TEXSIM_RULES(TEXSIM_RULE_NAME)
                                           TEXSIM_REFUSALS(TEXSIM_RULE_NAME)};
  const char* list = std::getenv("TEXSIM_MUTE");
  std::set<std::string> muted;
  while (list && *(list += std::strspn(list, ", ")) != '\0') {
    const std::string name(list, std::strcspn(list, ", "));
    if (!known.contains(name))
      std::fprintf(stderr, "TEXSIM_MUTE names %s, which is not a rule\n", name.c_str());
    muted.insert(name);
    list += name.size();
  }
  return muted;
}

void deliver(Severity severity, const char* rule, Site site, const std::string& line) {
  if (finding_handler) return finding_handler({severity, rule, site.file, site.line, line.c_str()});
  has_printed = true;
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", line.c_str());
}

bool is_muted(const rule::Rule& rule) {
  static const auto& muted = *new std::set(read_muted_rules());
  return muted.contains(rule.name);
}

// A refused call leaves a handle unset or texels unwritten, and that needs no finding of its own.
bool follows_a_refusal(const rule::Rule& rule) {
  return (&rule == &rule::unwritten_texel && device().was_refused_a_copy) ||
         (&rule == &rule::null_handle && device().was_refused_a_resource);
}

}  // namespace

CallSite::CallSite(const char* file, int line, const char* call) noexcept
    : outer_(std::exchange(innermost_call, {file, line})),
      outer_call_(std::exchange(innermost_name, call)) {}
CallSite::~CallSite() {
  innermost_call = outer_;
  innermost_name = outer_call_;
}
Site call_site() { return innermost_call; }
const char* call_name() { return innermost_name; }

std::string format_list(const char* pattern, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  const int length = std::vsnprintf(nullptr, 0, pattern, again);
  va_end(again);
  std::string text(length > 0 ? length : 0, '\0');
  std::vsnprintf(text.data(), text.size() + 1, pattern, arguments);
  return text;
}

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  std::string text = format_list(pattern, arguments);
  va_end(arguments);
  return text;
}

std::string describe(Site site) {
  return site.file ? format("%s:%d", site.file, site.line) : program_invocation_short_name;
}

bool findings_enabled() { return enabled; }
bool has_printed_findings() { return has_printed; }

void set_findings_enabled(bool on) {
  const std::lock_guard lock(device().mutex);
  enabled = on;
}

void set_finding_handler(void (*handler)(const Finding&)) {
  const std::lock_guard lock(device().mutex);
  finding_handler = handler;
}

void report(const rule::Rule& rule, Site site, const std::string& message,
            const std::string& subject) {
  if (!enabled || (!finding_handler && is_muted(rule))) return;
  // A harness counts on hearing of every error.
  if (!finding_handler || rule.severity == Severity::warning) {
    const bool is_new_place = device().reported.insert(describe(site) + rule.name).second;
    const bool is_new = subject.empty() || device().reported.insert(subject + rule.name).second;
    if (!is_new_place || !is_new || follows_a_refusal(rule)) return;
  }
  deliver(
      rule.severity, rule.name, site,
      format("%s: %s: %s [%s]", describe(site).c_str(),
             rule.severity == Severity::error ? "error" : "warning", message.c_str(), rule.name));
}

void announce_refusal(Site site, const std::string& what) {
  const std::string line = describe(site) + ": error: texsim does not cover " + what;
  if (finding_handler || device().reported.insert(line).second)
    deliver(Severity::not_covered, "not-covered", site, line);
}

}  // namespace texsim
