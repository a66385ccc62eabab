// A preprocessed file as tokens, with edits that never move a token to another line.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace texsim {

struct Token {
  enum Kind { word, literal, punctuation };
  Kind kind;
  std::string_view text;  // Punctuation is one character, or ::, -> or ...
  std::string_view file;
  int line;
  size_t partner;  // The matching bracket, or the token itself.
};

// Only the user's own files become tokens. System headers pass through.
class Source {
 public:
  explicit Source(std::string preprocessed);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  size_t size() const { return tokens_.size(); }
  // Empty beyond either end, so that looking one token ahead or behind needs no test.
  std::string_view operator[](size_t i) const { return i < size() ? tokens_[i].text : ""; }
  bool is_word(size_t i) const { return i < size() && tokens_[i].kind == Token::word; }
  bool is_literal(size_t i) const { return i < size() && tokens_[i].kind == Token::literal; }
  size_t partner(size_t i) const { return i < size() ? tokens_[i].partner : i; }
  // The token after this one, or after the brackets or template arguments that it opens.
  size_t next(size_t i) const;
  bool touches_next(size_t i) const;
  // "file:line:column", as the host compiler names the token.
  std::string place(size_t i) const;
  // Tokens [begin, end) on one line.
  std::string spell(size_t begin, size_t end) const;
  // Directives that give the next text the file and line of token i.
  std::string line_marker(size_t i) const;
  // Tokens [begin, end) with their own lines, to be put into another file.
  std::string excerpt(size_t begin, size_t end) const;
  std::set<std::string> own_files() const;
  bool is_balanced() const { return open_brackets_.empty() && !has_stray_bracket_; }
  bool includes(std::string_view header) const { return includes_.count(std::string(header)) != 0; }

  void prepend(size_t i, const std::string& text) { edits_[i].before += text; }
  void append(size_t i, const std::string& text) { edits_[i].after.insert(0, text); }
  void replace(size_t i, const std::string& text) { edits_[i].instead = text; }
  void erase(size_t i) { replace(i, std::string((*this)[i].size(), ' ')); }
  void erase(size_t begin, size_t end);
  std::string edited() const;

  void error(size_t i, const std::string& message);
  // The same for what is right CUDA, and beyond texsim.
  void refuse(size_t i, const std::string& what);
  bool is_wrong() const { return is_wrong_; }
  const std::string& errors() const { return errors_; }

 private:
  struct Edit {
    std::string before, instead, after;
  };

  void read_directive(size_t begin, size_t end);
  void add_token(Token::Kind kind, size_t begin, size_t end);
  void close_bracket(size_t close);

  std::string text_;
  std::vector<Token> tokens_;
  std::map<size_t, Edit> edits_;
  std::set<std::string> includes_;
  std::string errors_;
  bool is_wrong_ = false;

  // The lexer's state.
  std::set<std::string_view> system_files_, entered_files_;
  std::vector<size_t> open_brackets_;
  std::string_view file_;
  int line_ = 1;
  bool in_system_file_ = false;
  bool has_stray_bracket_ = false;
};

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices);
bool starts_with_one_of(std::string_view word, std::initializer_list<std::string_view> prefixes);

}  // namespace texsim
