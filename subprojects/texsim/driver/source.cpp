#include "source.h"

#include <algorithm>

namespace texsim {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

bool starts_with_one_of(std::string_view word, std::initializer_list<std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [word](std::string_view prefix) { return word.starts_with(prefix); });
}

bool Source::touches_next(size_t i) const {
  return i + 1 < size() && tokens_[i].text.end() == tokens_[i + 1].text.begin();
}

size_t Source::next(size_t i) const {
  const Source& t = *this;
  // Without knowing which names are templates, `a < b`, `a <= b` and `a << b` are told by spelling.
  const auto opens_arguments = [&](size_t at) {
    return t[at] == "<" && is_word(at - 1) && t[at - 1] != "operator" &&
           !is_one_of(t[at + 1], {"<", "="}) &&
           (t[at - 1] == "template" || touches_next(at - 1) || touches_next(at));
  };
  if (opens_arguments(i) ||
      (t[i] == "<" && is_word(i - 1) && t[i - 1] != "operator" && t[i + 2] == ">")) {
    int depth = 1;
    for (size_t at = i + 1; at < size() && t[at] != ";" && partner(at) >= at;
         at = partner(at) + 1) {
      depth += opens_arguments(at);
      if (t[at] == ">" && !(t[at + 1] == "=" && touches_next(at)) && --depth == 0) return at + 1;
    }
  }
  return std::max(i, partner(i)) + 1;
}

std::string Source::spell(size_t begin, size_t end) const {
  std::string text;
  for (size_t i = begin; i < end; ++i) {
    text += (*this)[i];
    if (i + 1 < end && !touches_next(i)) text += ' ';
  }
  return text;
}

std::string Source::line_marker(size_t i) const {
  return "\n# " + std::to_string(tokens_[i].line) + " \"" + std::string(tokens_[i].file) + "\"\n";
}

std::string Source::excerpt(size_t begin, size_t end) const {
  return line_marker(begin) + std::string(tokens_[begin].text.begin(), tokens_[end - 1].text.end());
}

void Source::erase(size_t begin, size_t end) {
  for (size_t i = begin; i < end; ++i) erase(i);
}

std::string Source::edited() const {
  std::string result;
  size_t copied = 0;
  for (const auto& [i, edit] : edits_) {
    if (i >= size()) continue;
    const std::string_view token = tokens_[i].text;
    const size_t start = token.data() - text_.data();
    result.append(text_, copied, start - copied).append(edit.before);
    result.append(edit.instead.empty() ? token : edit.instead).append(edit.after);
    copied = start + token.size();
  }
  return result.append(text_, copied);
}

// A line marker spells its file as a string literal, and Clang writes an accent's bytes in octal.
static std::string unescaped(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      result += text[at];
    } else if (at + 3 < text.size() && text[at + 1] >= '0' && text[at + 1] <= '3') {
      result += static_cast<char>(std::stoi(std::string(text.substr(at + 1, 3)), nullptr, 8));
      at += 3;
    } else {
      result += text[++at];
    }
  }
  return result;
}

std::string Source::place(size_t i) const {
  const Token& token = tokens_[i];
  const size_t offset = token.text.data() - text_.data();
  return unescaped(token.file) + ":" + std::to_string(token.line) + ":" +
         std::to_string(offset - text_.rfind('\n', offset));
}

std::set<std::string> Source::own_files() const {
  std::set<std::string> files;
  for (const std::string_view file : entered_files_) {
    if (!file.starts_with('<')) files.insert(unescaped(file));  // Not <built-in>.
  }
  return files;
}

void Source::refuse(size_t i, const std::string& what) {
  const bool was_wrong = is_wrong_;
  error(i, "texsim does not cover " + what);
  is_wrong_ = was_wrong;
}

void Source::error(size_t i, const std::string& message) {
  is_wrong_ = true;
  const Token& token = tokens_[std::min(i, size() - 1)];
  errors_ +=
      unescaped(token.file) + ":" + std::to_string(token.line) + ": error: " + message + "\n";
}

}  // namespace texsim
