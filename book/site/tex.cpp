#include "tex.h"

#include <fmt/format.h>

#include <algorithm>

#include "errors.h"
#include "markdown.h"
#include "tex_symbols.h"
#include "text.h"

namespace workbook::book {
namespace {

constexpr int most_depth = 32;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string element(std::string_view tag, std::string_view content, std::string_view extra = "") {
  return fmt::format("<{0}{2}>{1}</{0}>", tag, content, extra);
}

std::string bracket(std::string_view symbol, bool stretchy) {
  return element("mo", escaped(symbol), stretchy ? "" : " stretchy=\"false\"");
}

// A recursive descent in which every function returns exactly one element.
class Parser {
 public:
  explicit Parser(std::string_view tex) : rest_(tex) {}

  std::string whole() {
    std::string all = row();
    if (!rest_.empty()) throw Error(fmt::format("A formula has a stray {}.", token()));
    return all;
  }

 private:
  // A command with its backslash, or one character; empty at the end.
  std::string_view peek() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
    size_t size = rest_.starts_with('\\') ? 2 : 1;
    const bool word = size == 2 && rest_.size() > 1 && is_letter(rest_[1]);
    while (size < rest_.size() && (word ? is_letter(rest_[size]) : (rest_[size] & 0xC0) == 0x80)) {
      ++size;
    }
    return rest_.substr(0, size);
  }

  std::string_view token() {
    const std::string_view next = peek();
    if (next.empty()) throw Error("A formula ends too soon.");
    rest_.remove_prefix(next.size());
    return next;
  }

  bool accept(std::string_view wanted) { return peek() == wanted && !token().empty(); }

  void expect(std::string_view wanted) {
    if (!accept(wanted)) throw Error(fmt::format("A formula lacks a {}.", wanted));
  }

  bool ends_row() {
    const std::string_view next = peek();
    return next.empty() || next == "}" || next == "&" || next == "\\\\" || next == "\\right" ||
           next == "\\end";
  }

  std::string row() {
    std::string items;
    bool after_value = false;
    while (!ends_row()) {
      const std::string_view next = peek();
      const bool function = next == "\\operatorname" || tex::functions.contains(next.substr(1));
      const std::string gap = element("mspace", "", " width=\"0.17em\"");
      if (function && after_value) items += gap;
      // MathML sees a sign only at the start of a row, and TeX after any operator.
      const std::string item = next == "-" && !after_value && accept("-")
                                   ? element("mo", "−", " form=\"prefix\"")
                                   : scripted();
      items += item;
      if (function && peek() != "(" && peek() != "\\left") items += gap;
      after_value = !item.starts_with("<mo") || next == ")" || next == "]" || next == "|" ||
                    next == "\\rfloor" || next == "\\rceil" || item.starts_with("<mover");
    }
    return element("mrow", items);
  }

  std::string scripted() {
    const bool limits = peek() == "\\sum" || peek() == "\\prod";
    std::string base = atom(true), below, above, primes;
    while (accept("'")) primes += "′";
    if (!primes.empty()) base = element("mrow", base + element("mi", primes));
    for (int i = 0; i < 2; ++i) {
      if (below.empty() && accept("_")) below = atom(false);
      if (above.empty() && accept("^")) above = atom(false);
    }
    if (below.empty() && above.empty()) return base;
    const char* tag = above.empty()   ? (limits ? "munder" : "msub")
                      : below.empty() ? (limits ? "mover" : "msup")
                                      : (limits ? "munderover" : "msubsup");
    return element(tag, base + below + above);
  }

  // In x^23 and \frac12, TeX takes one digit.
  std::string atom(bool whole_number) {
    if (++depth_ > most_depth) throw Error("A formula is nested more than 32 deep.");
    if (ends_row()) throw Error("A formula lacks an argument.");
    const std::string_view first = token();
    std::string result;
    if (first == "{") {
      result = row();
      expect("}");
    } else if (first[0] == '\\') {
      result = command(first.substr(1));
    } else if (is_digit(first[0])) {
      result = element("mn", std::string(first) + (whole_number ? more_digits() : ""));
    } else {
      result = character(first);
    }
    --depth_;
    return result;
  }

  std::string more_digits() {
    std::string digits;
    while (true) {
      const size_t mark = rest_.starts_with("{,}") ? 3 : rest_.starts_with('.') ? 1 : 0;
      if (rest_.size() <= mark || !is_digit(rest_[mark])) return digits;
      if (mark > 0) digits += mark == 1 ? '.' : ',';
      digits += rest_[mark];
      rest_.remove_prefix(mark + 1);
    }
  }

  static std::string character(std::string_view c) {
    if (c == "^" || c == "_") throw Error(fmt::format("A formula has a stray {}.", c));
    if (is_letter(c[0]) || c == "/" || c == ".") return element("mi", c);
    if (c == "|") return element("mi", escaped(c));
    if (c.find_first_of("()[]") == 0) return bracket(c, false);
    return element("mo", c == "-" ? "−" : escaped(c));
  }

  std::string braced_text() {
    expect("{");
    const std::string text(rest_.substr(0, rest_.find('}')));
    rest_.remove_prefix(text.size());
    expect("}");
    const std::string plain = replace_matches(text, R"(\\_)", "_");
    if (plain.find_first_of("\\{") != std::string::npos) {
      throw Error("A formula has TeX within the plain text " + text + ".");
    }
    return replace_matches(escaped(plain), " ", "&#160;");
  }

  std::string delimiter(bool stretchy) {
    const std::string_view next = token();
    if (next == ".") return element("mrow", "");
    if (next.find_first_of("()[]|") == 0) return bracket(next, stretchy);
    const auto found = tex::brackets.find(next.substr(1));
    if (found == tex::brackets.end()) throw Error(fmt::format("{} is no bracket.", next));
    return bracket(found->second, stretchy);
  }

  std::string table() {
    const std::string kind = braced_text();
    if (kind != "aligned" && kind != "cases") throw Error("Formulas have no " + kind + ".");
    std::string rows;
    do {
      std::string cells;
      do cells += element("mtd", row());
      while (accept("&"));
      rows += element("mtr", cells);
    } while (accept("\\\\"));
    expect("\\end");
    if (braced_text() != kind) throw Error("A formula does not end its " + kind + ".");
    return element("mrow", (kind == "cases" ? bracket("{", true) : "") +
                               element("mtable", rows, " class=\"" + kind + "\""));
  }

  std::string command(std::string_view name) {
    using namespace tex;
    if (letters.contains(name)) return element("mi", escaped(letters.at(name)));
    if (operators.contains(name)) return element("mo", escaped(operators.at(name)));
    if (brackets.contains(name)) return bracket(brackets.at(name), false);
    if (functions.contains(name)) return element("mi", name);
    if (spaces.contains(name)) {
      return element("mspace", "", fmt::format(" width=\"{}\"", spaces.at(name)));
    }
    if (accents.contains(name)) {
      return element("mover", atom(false) + bracket(accents.at(name), false), " accent=\"true\"");
    }
    if (text_styles.contains(name)) {
      return element("mtext", braced_text(), fmt::format(" class=\"{}\"", text_styles.at(name)));
    }
    if (name == "operatorname") return element("mtext", braced_text());
    if (name == "sqrt" && peek() != "[") return element("msqrt", atom(false));
    if (name == "begin") return table();
    if (name == "big" || name == "bigl" || name == "bigr") return delimiter(false);
    if (name == "frac" || name == "tfrac") {
      const std::string numerator = atom(false);
      return element("mfrac", numerator + atom(false),
                     name == "tfrac" ? " displaystyle=\"false\"" : "");
    }
    if (name == "left") {
      std::string inside = delimiter(true);
      inside += row();
      expect("\\right");
      return element("mrow", inside + delimiter(true));
    }
    throw Error(fmt::format("Formulas have no \\{}. See book/site/tex_symbols.h.", name));
  }

  std::string_view rest_;
  int depth_ = 0;
};

}  // namespace

std::string to_mathml(std::string_view tex, bool display) {
  return element("math", Parser(tex).whole(), display ? " display=\"block\"" : "");
}

}  // namespace workbook::book
