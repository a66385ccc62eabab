#include "combine.h"

#include <algorithm>

#include "endings.h"

namespace workbook {
namespace {

size_t first_to_fail(const Trial& trial) {
  return std::ranges::find_if(trial.cases,
                              [](const TestCase& each) { return !each.held && !each.skipped; }) -
         trial.cases.begin();
}

}  // namespace

Trial combine(Trial card, Trial texsim) {
  Failure &own = card.verdict.failure, &other = texsim.verdict.failure;
  if (card.cases.empty()) {
    // It may be right, and use a library that the checks do not link.
    if (matches(own, "stage=link") && other.code == "not-covered") own = other;
    return card;
  }
  // The card has built it and run it in time.
  if (matches(other, "does-not-build | time-limit") && other.code != own.code)
    other = not_covered(other.text);

  const bool same = other.code == own.code && first_to_fail(texsim) == first_to_fail(card);
  const bool sooner = other && !cannot_check(other) && !texsim.cases.empty() &&
                      first_to_fail(texsim) < first_to_fail(card);
  // What a race or an overrun does on a card is luck, so the cause is the better verdict.
  const bool explains = other.code == "illegal" && first_to_fail(texsim) == first_to_fail(card);
  // Only texsim knows the lines of the program's calls.
  if (!own || ((sooner || explains) && !cannot_check(own)) ||
      (same && other.fields.contains("at"))) {
    own = other;
    card.verdict.picture = texsim.verdict.picture;
    if (own && !same && matches(own, "wrong-values | threw | crashed"))
      own.text = "Under texsim, " + own.text;
  }
  card.verdict.findings = texsim.verdict.findings;
  texsim.cases.resize(card.cases.size());
  for (size_t i = 0; i < card.cases.size(); ++i) {
    card.cases[i].held = (card.cases[i].held || card.cases[i].skipped) && texsim.cases[i].held;
  }
  return card;
}

}  // namespace workbook
