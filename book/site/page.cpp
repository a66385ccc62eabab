#include "page.h"

#include <fmt/format.h>

#include <algorithm>

#include "errors.h"
#include "markdown.h"
#include "prose.h"
#include "text.h"

namespace workbook::book {
namespace {

std::string_view trimmed(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

// The backticks or tildes with which the line opens or closes a code block, or nothing.
std::string_view fence_of(std::string_view line) {
  if (!line.starts_with("```") && !line.starts_with("~~~")) return {};
  const std::string_view fence = line.substr(0, line.find_first_not_of(line[0]));
  return line.find('`', fence.size()) == std::string_view::npos ? fence : std::string_view();
}

class Expansion {
 public:
  Expansion(Page& page, const Directives& directives) : page_(page), directives_(directives) {}

  void add(std::string_view line) {
    ++line_;
    const std::string_view bare = trimmed(line);
    const std::string_view fence = fence_of(bare);
    if (!fence_.empty()) {
      if (fence == bare && fence.starts_with(fence_)) fence_.clear();
      attempt(line_, [&] { return literal(line) + "\n"; });
    } else if (!fence.empty()) {
      end_paragraph();
      fence_ = fence;
      // The theme adds CUDA's words to the highlighter's C++.
      const bool cuda = bare.substr(fence.size()) == "cuda";
      result_.append(cuda ? line.substr(0, line.rfind("cuda")) : line)
          .append(cuda ? "cpp\n" : "\n");
    } else if (bare.starts_with("{{#") || bare.starts_with("{{/")) {
      end_paragraph();
      const int margin = static_cast<int>(line.find('{'));
      attempt(line_, [&] { return "\n" + indent(follow(bare), margin) + "\n\n"; });
    } else {
      if (paragraph_.empty()) paragraph_line_ = line_;
      paragraph_.append(line).append("\n");
      if (bare.empty()) end_paragraph();
    }
  }

  std::string finish() {
    end_paragraph();
    if (!fence_.empty()) complain(line_, "A code block is not closed.");
    for (const std::string& fold : page_.folds) complain(line_, "{{/" + fold + "}} is missing.");
    return result_;
  }

 private:
  void complain(int line, const std::string& message) {
    page_.problems.push_back(fmt::format("book/src/{}:{}: {}", page_.name, line, message));
    result_ += fmt::format("\n<p class=\"problem\">{}</p>\n\n", escaped(message));
  }

  void attempt(int line, const std::function<std::string()>& work) {
    try {
      result_ += work();
    } catch (const Error& error) {
      complain(line, error.what());
    }
  }

  static std::string literal(std::string_view line) {
    std::string text(line);
    if (text.find("{{") == std::string::npos) return text;
    if (contains_match(text, R"((^|[^\])\{\{[#/][a-z])")) {
      throw Error(R"(A directive needs a line of its own, outside code. To show one, write \{{.)");
    }
    return replace_matches(text, R"(\\\{\{)", "{{");
  }

  void end_paragraph() {
    attempt(paragraph_line_, [&] { return render_prose(page_, literal(paragraph_)); });
    paragraph_.clear();
  }

  std::string follow(std::string_view line) {
    if (line.starts_with("{{/")) {
      if (page_.folds.empty() || line != "{{/" + page_.folds.back() + "}}") {
        throw Error(fmt::format("{} closes nothing that is open.", line));
      }
      page_.folds.pop_back();
      return close_fold;
    }
    const std::optional<Call> call = parse_call(line);
    if (!call) throw Error("A directive ends its line with }}, and its quotes come in pairs.");
    const auto found = directives_.find(call->name);
    if (found == directives_.end()) throw Error("There is no directive " + call->name + ".");
    const Directive& directive = found->second;
    const size_t count = call->arguments.size();
    if (count < directive.least_arguments || count > directive.most_arguments) {
      throw Error(fmt::format("{} takes {} to {} arguments, not {}.", call->name,
                              directive.least_arguments, directive.most_arguments, count));
    }
    if (directive.fold == nullptr) return directive.expand(page_, call->arguments);
    page_.folds.push_back(call->name);
    return open_fold(call->name, directive.fold) + directive.expand(page_, call->arguments);
  }

  Page& page_;
  const Directives& directives_;
  std::string result_, paragraph_, fence_;
  int line_ = 0, paragraph_line_ = 0;
};

}  // namespace

std::optional<Call> parse_call(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with("{{#") || !line.ends_with("}}")) return {};
  line = line.substr(3, line.size() - 5);
  Arguments words;
  bool quoted = false, in_word = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == ' ' && !quoted) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (line[i] == '"') {
      quoted = !quoted;
    } else if (line[i] == '\\' && i + 1 < line.size()) {
      if (line[++i] != '"') words.back() += '\\';
      words.back() += line[i];
    } else {
      words.back() += line[i];
    }
  }
  if (quoted || words.empty()) return {};
  return Call{words[0], {words.begin() + 1, words.end()}};
}

std::string expand(Page& page, std::string_view text, const Directives& directives) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  Expansion expansion(page, directives);
  for (const std::string& line : lines_of(printable(text))) expansion.add(line);
  return expansion.finish();
}

}  // namespace workbook::book
