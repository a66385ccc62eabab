// Reports of what the hardware lets pass in silence.
#pragma once

#include <texsim/site.h>

#include <cstdarg>
#include <string>

#include "rules.h"

namespace texsim {

__attribute__((format(printf, 1, 2))) std::string format(const char* pattern, ...);
__attribute__((format(printf, 1, 0))) std::string format_list(const char* pattern,
                                                              va_list arguments);
std::string describe(Site site);

bool findings_enabled();

// Where something was created, for the report if it leaks.
struct Origin {
  Site site = call_site();
  bool counts_as_leak = findings_enabled();
};

// Of the findings that have one rule, and one site or one subject, only the first is told.
void report(const rule::Rule& rule, Site site, const std::string& message,
            const std::string& subject = {});

// The name of the call under way, or null.
const char* call_name();
// Whether anything has been printed that fails a strict run.
bool has_printed_findings();

// Says that texsim does not cover something. This cannot be muted.
void announce_refusal(Site site, const std::string& what);

}  // namespace texsim
