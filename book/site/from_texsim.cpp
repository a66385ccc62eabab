// The rules by which texsim refuses a call, under the errors that they give.
#include <fmt/format.h>

#include <algorithm>

#include "markdown.h"
#include "parts.h"
#include "refusals.h"

namespace workbook::book {

std::string refusals(Page&, const Arguments&) {
#define TEXSIM_ROW(name, code, text) {name, #name, text},
  static constexpr struct {
    cudaError_t code;
    const char *name, *text;
  } errors[] = {TEXSIM_ERRORS(TEXSIM_ROW)};
#undef TEXSIM_ROW
  std::string sections;
  for (const auto& error : errors) {
    std::string rows;
    for (const texsim::refusal::Refusal* each : texsim::refusal::all) {
      if (each->error != error.code) continue;
      rows += fmt::format("- **{}.** From {}: {}. {}\n\n", each->name, each->calls,
                          with_code(each->rule), each->cure);
    }
    if (rows.empty()) continue;
    sections +=
        fmt::format("### {}\n\nError {}, \"{}\". It is returned when a call breaks {}.\n\n{}",
                    error.name, static_cast<int>(error.code), escaped(error.text),
                    std::ranges::count(rows, '\n') > 2 ? "one of these rules" : "this rule", rows);
  }
  sections.pop_back();
  return sections;
}

}  // namespace workbook::book
