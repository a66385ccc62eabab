#include "resemblance.h"

#include <algorithm>
#include <set>

#include "names.h"
#include "sources.h"
#include "text.h"

namespace workbook::course {
namespace {

using Lines = std::set<std::string>;
constexpr double enough = 0.5;

// A brace or an #include says little about which program it is in.
Lines telling_lines(const std::string& text) {
  Lines lines;
  for (const std::string& line : lines_of(text)) {
    const std::string bare = without_spaces(line);
    if (bare.size() >= 8 && !bare.starts_with("#include")) lines.insert(bare);
  }
  return lines;
}

double share_kept(const Lines& lines, const Lines& original) {
  const auto kept =
      std::ranges::count_if(original, [&](auto& line) { return lines.contains(line); });
  return static_cast<double>(kept) / std::max<size_t>(original.size(), 1);
}

}  // namespace

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  return text;
}

bool resembles(const std::string& text, const std::string& original) {
  return share_kept(telling_lines(text), telling_lines(original)) >= enough;
}

std::vector<StarterFile> originals_of(const std::string& name, const std::string& text) {
  static const auto starters = [] {
    std::vector<std::pair<StarterFile, Lines>> all;
    for (const Chapter& chapter : chapters()) {
      for (const auto& [file, source] : read_sources(chapter.starter())) {
        all.push_back({{&chapter, file}, telling_lines(source)});
      }
    }
    return all;
  }();
  const Lines lines = telling_lines(text);
  const std::string plain = plain_name(name);
  std::vector<StarterFile> best;
  double best_score = enough;
  for (const auto& [file, original] : starters) {
    if (is_unit(plain) != is_unit(file.name)) continue;
    // The name alone is enough, but the text can outweigh it: anything may be called main.cu.
    const double score =
        share_kept(lines, original) + (plain == lower_case(file.name) ? enough : 0);
    if (score > best_score) best.clear();
    if (score >= best_score) best.push_back(file);
    best_score = std::max(score, best_score);
  }
  return best;
}

const Chapter* chapter_named(const std::string& folder) {
  const auto named = parse_service_name(folder);
  std::string name = lower_case(named ? named->file : folder);
  std::ranges::replace_if(name, [](char c) { return c == '_' || c == ' '; }, '-');
  for (const Chapter& chapter : chapters()) {
    if (name.starts_with(chapter.id)) return &chapter;
  }
  return nullptr;
}

}  // namespace workbook::course
