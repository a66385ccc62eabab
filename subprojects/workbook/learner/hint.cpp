#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands.h"
#include "terminal.h"
#include "text.h"

namespace workbook {
namespace {

// One byte for each hint seen.
fs::path tally_file(const Chapter& chapter) { return build_dir() / "hints" / chapter.id; }

}  // namespace

std::string next_hint_text(const Chapter& chapter) {
  constexpr std::array steps{"where to look", "the concept", "the fix, in words"};
  const size_t all = chapter.hints.size();
  if (all == 0) return "This edition has no hints.\n";
  const size_t seen = fs::exists(tally_file(chapter)) ? fs::file_size(tally_file(chapter)) : 0;
  const size_t count = std::min(seen + 1, all);
  write_file(tally_file(chapter), std::string(count, '|'));
  std::string text;
  for (size_t i = 0; i < count; ++i) {
    text += styled(Style::cyan,
                   fmt::format("Hint {} of {} for {}: {}", i + 1, all, chapter.id, steps[i]));
    text += "\n" + indent(wrap(chapter.hints[i]), 2) + "\n\n";
  }
  if (count < all) return text + "Ask again for the next one.\n";
  if (!fs::exists(chapter.solution())) return text + "That was the last hint.\n";
  return text + fmt::format("That was the last hint. ./workbook solution {} shows the fix.\n",
                            chapter.number());
}

void forget_hints(const Chapter& chapter) { fs::remove(tally_file(chapter)); }

int hint_command(const Options& options) {
  fmt::print("{}", next_hint_text(named_or_current(options.chapter, options.backend)));
  return 0;
}

}  // namespace workbook
