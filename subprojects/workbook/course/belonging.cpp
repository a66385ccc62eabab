#include "belonging.h"

#include <cctype>
#include <set>
#include <vector>

#include "paths.h"

namespace workbook::course {
namespace {

// Each run of the characters that paths are made of.
std::set<std::string> words_in(const std::string& text) {
  const auto in_path = [](unsigned char c) {
    return std::isalnum(c) || c >= 0x80 || c == '_' || c == '-' || c == '.' || c == '/';
  };
  std::set<std::string> words;
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && in_path(text[end])) ++end;
    const std::string_view before(text.data(), start), word(text.data() + start, end - start);
    if (before.ends_with("subdir('")) {
      words.insert(fs::path(word) / "meson.build");
    } else if (word.find('.') < word.size() - 1) {
      words.emplace(word);
    }
  }
  return words;
}

}  // namespace

void add_what_is_named(Edition& edition, Edition& candidates) {
  std::set<std::string> leaves;
  for (const auto& [name, content] : candidates) leaves.insert(fs::path(name).filename());
  std::vector<std::string> unread;
  for (const auto& [name, content] : edition) unread.push_back(name);
  while (!unread.empty()) {
    const fs::path file = unread.back();
    unread.pop_back();
    for (const std::string& word : words_in(edition.at(file))) {
      if (!leaves.contains(word.substr(word.rfind('/') + 1))) continue;
      for (const fs::path& base : {file.parent_path(), fs::path(), paths::common}) {
        auto named = candidates.extract((base / word).lexically_normal());
        if (!named) continue;
        unread.push_back(named.key());
        edition.insert(std::move(named));
      }
    }
  }
}

}  // namespace workbook::course
