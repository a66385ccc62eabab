#include "findings.h"

#include <texsim/control.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>

#include "device.h"

namespace texsim {
namespace {

thread_local Site innermost_call;
bool enabled = true;
void (*finding_handler)(const Finding&) = nullptr;

void deliver(Severity severity, const char* rule, Site site, const std::string& line) {
  const bool may_repeat = finding_handler && severity != Severity::warning;
  const std::string key = severity == Severity::not_covered ? line : describe(site) + rule;
  if (!may_repeat && !device().reported.insert(key).second) return;
  if (finding_handler) return finding_handler({severity, rule, site.file, site.line, line.c_str()});
  std::fprintf(stderr, "%s\n", line.c_str());
}

}  // namespace

CallSite::CallSite(const char* file, int line) noexcept : outer_(innermost_call) {
  innermost_call = {file, line};
}
CallSite::~CallSite() { innermost_call = outer_; }
Site call_site() { return innermost_call; }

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

void set_findings_enabled(bool on) {
  const std::lock_guard lock(device().mutex);
  enabled = on;
}

void set_finding_handler(void (*handler)(const Finding&)) {
  const std::lock_guard lock(device().mutex);
  finding_handler = handler;
}

void report(const rule::Rule& rule, Site site, const std::string& message) {
  if (!enabled) return;
  deliver(
      rule.severity, rule.name, site,
      format("%s: %s: %s [%s]", describe(site).c_str(),
             rule.severity == Severity::error ? "error" : "warning", message.c_str(), rule.name));
}

void announce_refusal(Site site, const std::string& what) {
  deliver(Severity::not_covered, "not-covered", site,
          describe(site) + ": error: texsim does not cover " + what);
}

}  // namespace texsim
