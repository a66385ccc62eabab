// Splits the preprocessor's output into tokens.
#include <algorithm>
#include <charconv>
#include <utility>

#include "source.h"

namespace texsim {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         c == '\\' || (c & 0x80) != 0;
}

size_t end_of_quoted(std::string_view text, size_t at) {
  const char quote = text[at++];
  while (at < text.size() && text[at] != quote && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + (at < text.size() && text[at] == quote), text.size());
}

size_t end_of_raw_string(std::string_view text, size_t quote) {
  const size_t open = std::min(text.find('(', quote), text.size());
  const std::string closer = ')' + std::string(text.substr(quote + 1, open - quote - 1)) + '"';
  const size_t close = text.find(closer, open);
  return close == text.npos ? text.size() : close + closer.size();
}

std::pair<Token::Kind, size_t> scan_token(std::string_view text, size_t begin) {
  const char first = text[begin];
  if (first == '"' || first == '\'') return {Token::literal, end_of_quoted(text, begin)};
  if (!is_word_character(first)) {
    const std::string_view rest = text.substr(begin);
    const size_t length = rest.starts_with("...")                  ? 3
                          : starts_with_one_of(rest, {"::", "->"}) ? 2
                                                                   : 1;
    return {Token::punctuation, begin + length};
  }
  size_t end = begin;
  const auto continues_number = [&] {
    return is_digit(first) && (text[end] == '\'' || text[end] == '.');
  };
  while (end < text.size() && (is_word_character(text[end]) || continues_number())) ++end;
  if (text.substr(end).starts_with('"') &&
      is_one_of(text.substr(begin, end - begin), {"R", "LR", "uR", "UR", "u8R"})) {
    return {Token::literal, end_of_raw_string(text, end)};
  }
  return {is_digit(first) ? Token::literal : Token::word, end};
}

}  // namespace

Source::Source(std::string preprocessed) : text_(std::move(preprocessed)) {
  bool at_line_start = true;
  for (size_t at = 0; at < text_.size();) {
    const char c = text_[at];
    size_t end = at + 1;
    if (c == '\n') {
      ++line_;
      at_line_start = true;
    } else if (c == '#' && at_line_start) {
      end = std::min(text_.find('\n', at), text_.size());
      read_directive(at, end);
    } else if (c != ' ' && c != '\t' && c != '\r') {
      const auto [kind, token_end] = scan_token(text_, at);
      end = token_end;
      add_token(kind, at, end);
      at_line_start = false;
    }
    at = end;
  }
}

void Source::read_directive(size_t begin, size_t end) {
  const std::string_view directive = std::string_view(text_).substr(begin, end - begin);
  const size_t open = directive.find_first_of("\"<");
  const size_t close = directive.find_last_of("\">");
  const std::string_view name = open < close ? directive.substr(open + 1, close - open - 1) : "";

  // A line marker: `# 12 "file" 1 3`, where 1 means entering and 3 a system header.
  if (directive.size() > 2 && is_digit(directive[2]) && open < close) {
    std::from_chars(&directive[2], &directive[open], line_);
    --line_;
    file_ = name;
    if (directive.substr(close).starts_with("\" 1 3")) system_files_.insert(file_);
    if (directive.substr(close) == "\" 1" || entered_files_.empty()) entered_files_.insert(file_);
    in_system_file_ = system_files_.count(file_) != 0;
    return;
  }
  if (directive.starts_with("#include") && !in_system_file_) includes_.emplace(name);
  if (starts_with_one_of(directive,
                         {"#include", "#__include_macros", "#pragma unroll", "#pragma nv_"})) {
    std::fill(&text_[begin], &text_[end], ' ');
  }
}

void Source::close_bracket(size_t close) {
  const std::string_view text = tokens_[close].text;
  if (open_brackets_.empty() || tokens_[open_brackets_.back()].text != (text == ")"   ? "("
                                                                        : text == "]" ? "["
                                                                                      : "{")) {
    has_stray_bracket_ = true;
    return;
  }
  std::swap(tokens_[close].partner, tokens_[open_brackets_.back()].partner);
  open_brackets_.pop_back();
}

void Source::add_token(Token::Kind kind, size_t begin, size_t end) {
  const std::string_view text = std::string_view(text_).substr(begin, end - begin);
  const size_t index = tokens_.size();
  if (!in_system_file_) {
    tokens_.push_back({kind, text, file_, line_, index});
    if (is_one_of(text, {"(", "[", "{"})) open_brackets_.push_back(index);
    if (is_one_of(text, {")", "]", "}"})) close_bracket(index);
  } else if (text == "__host__" || text == "__device__") {
    std::fill(&text_[begin], &text_[end], ' ');
  }
  if (kind == Token::literal) line_ += static_cast<int>(std::count(text.begin(), text.end(), '\n'));
}

}  // namespace texsim
