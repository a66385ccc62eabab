#include "llvm_code.h"

#include <algorithm>
#include <map>
#include <utility>

namespace texsim {
namespace {

constexpr size_t npos = std::string::npos;

// The word that follows `label`, or nothing.
std::string after(const std::string& line, std::string_view label, const char* ends = ",) ") {
  const size_t at = line.find(label);
  if (at == npos) return {};
  const size_t start = at + label.size();
  return line.substr(start, line.find_first_of(ends, start) - start);
}

bool replace(std::string& line, std::string_view old, std::string_view with) {
  const size_t at = line.find(old);
  if (at != npos) line.replace(at, old.size(), with);
  return at != npos;
}

// Removes such an attachment as ", !dbg !12", and returns its node.
std::string detach(std::string& line, const std::string& kind) {
  std::string node = after(line, " " + kind + " ");
  if (!node.empty() && !replace(line, ", " + kind + " " + node, ""))
    replace(line, " " + kind + " " + node, "");
  return node;
}

}  // namespace

LlvmCode::LlvmCode(const std::string& text) {
  Arguments* lines = &others;
  bool is_hot = false;
  for (std::string& line : split(text, "\n")) {
    if (line.starts_with(';')) {
      is_hot = mentions(line + " ", {" hot "});
      continue;
    }
    if (line.starts_with("define ")) {
      lines = &functions.emplace_back(LlvmFunction{first_name(line), {}}).lines;
      if (is_hot) line += " ; hot";
    }
    is_hot = false;
    lines->push_back(std::move(line));
    if (lines->back() == "}") lines = &others;
  }
}

std::string LlvmCode::text() const {
  std::string all;
  for (const std::string& line : others) all.append(line).push_back('\n');
  for (const LlvmFunction& function : functions) {
    for (const std::string& line : function.lines) all.append(line).push_back('\n');
  }
  return all;
}

// A quote within a string is written \22, so each one here opens or closes.
std::string with_names(const std::string& line,
                       const std::function<std::string(const std::string&)>& rename) {
  std::string result;
  size_t done = 0;
  for (size_t at = 0; (at = line.find_first_of("@\"", at)) != npos;) {
    const bool is_quoted = line[at] == '"' || line[at + 1] == '"';
    const size_t last =
        is_quoted ? line.find('"', line.find('"', at) + 1) : line.find_first_of(" ,()]}", at);
    const size_t end = last == npos ? line.size() : last + is_quoted;
    if (line[at] == '@') {
      result.append(line, done, at + 1 - done).append(rename(line.substr(at + 1, end - at - 1)));
      done = end;
    }
    at = end;
  }
  return result.append(line, done);
}

std::string first_name(const std::string& line) {
  std::string first;
  with_names(line, [&](const std::string& name) { return first.empty() ? first = name : name; });
  return first;
}

void rename_all(LlvmCode& code, const std::map<std::string, std::string>& names) {
  const auto rename_in = [&](Arguments& lines) {
    for (std::string& line : lines) {
      line = with_names(line, [&](const std::string& name) {
        const auto found = names.find(name);
        return found == names.end() ? name : found->second;
      });
    }
  };
  rename_in(code.others);
  for (LlvmFunction& function : code.functions) rename_in(function.lines);
}

void add_places(LlvmCode& code) {
  std::map<std::string, std::string> nodes;
  for (std::string& line : code.others) {
    if (line.starts_with("!llvm.dbg.cu")) line.clear();
    if (line.starts_with('@')) detach(line, "!dbg");
    if (!line.starts_with('!') || !mentions(line, {"= !DI", "= distinct !DI"})) continue;
    const std::string node = line.substr(0, line.find(' '));
    nodes[node] = std::exchange(line, node + " = !{}");
  }
  std::set<std::string> made;
  // The constant for the node's file and line, or nothing for a library's header.
  const auto place_of = [&](const std::string& node) -> std::string {
    const std::string& location = nodes[node];
    const std::string file_node = after(nodes[after(location, "scope: ")], "file: ");
    const std::string file = after(nodes[file_node], "filename: \"", "\"");
    const std::string line = after(location, "line: ");
    if (file.empty() || file.starts_with('/') || line == "0") return {};
    const std::string text = "@texsim.file." + file_node.substr(1),
                      place = "@texsim.place." + node.substr(1);
    const size_t bytes = file.size() - 2 * std::ranges::count(file, '\\') + 1;
    if (made.insert(text).second)
      code.others.push_back(text + " = private constant [" + std::to_string(bytes) + " x i8] c\"" +
                            file + "\\00\"");
    if (made.insert(place).second)
      code.others.push_back(place + " = private constant { ptr, i32 } { ptr " + text + ", i32 " +
                            line + " }");
    return place;
  };
  for (LlvmFunction& function : code.functions) {
    Arguments lines;
    for (std::string& line : function.lines) {
      detach(line, "!llvm.loop");
      const std::string node = detach(line, "!dbg");
      // An invoke takes two lines.
      const bool continues = line.starts_with("          to label");
      const bool calls = continues || (mentions(line, {" call "}) && !mentions(line, {"@llvm."}));
      if (const std::string place = calls ? place_of(node) : ""; !place.empty())
        lines.insert(lines.end() - continues, "  store ptr " + place + ", ptr @texsim_place");
      lines.push_back(std::move(line));
    }
    function.lines = std::move(lines);
  }
  code.others.emplace_back("@texsim_place = external global ptr");
}

void add_ticks(LlvmCode& code) {
  for (LlvmFunction& function : code.functions) {
    std::set<std::string> labels;
    Arguments lines;
    for (std::string& line : function.lines) {
      if (!line.starts_with(' ')) labels.insert("%" + line.substr(0, line.find(':')));
      const auto is_earlier = [&](const std::string& word) { return labels.contains(word); };
      if (line.starts_with("  br ") && std::ranges::any_of(split(line, " ,"), is_earlier))
        lines.emplace_back("  call void @texsim_tick()");
      lines.push_back(std::move(line));
    }
    function.lines = std::move(lines);
  }
  code.others.emplace_back("declare void @texsim_tick() nounwind");
}

void fuse_on_device(LlvmCode& code) {
  for (LlvmFunction& function : code.functions) {
    if (!function.lines[0].ends_with("; hot")) continue;
    for (std::string& line : function.lines) replace(line, "@llvm.fmuladd.", "@llvm.fma.");
  }
}

void set_linkage(LlvmCode& code) {
  for (std::string& line : code.others) {
    if (line.starts_with("@__main_void =")) line.clear();
    if (!line.starts_with('@') || mentions(line, {" external "})) continue;
    if (!replace(line, " thread_local ", " ")) continue;
    const size_t end = std::min(line.rfind(", comdat"), line.rfind(", align"));
    line.insert(std::min(end, line.size()), ", section \"texsim_tls\"");
  }
  for (LlvmFunction& function : code.functions) {
    for (std::string& line : function.lines) {
      if (!mentions(line, {"@llvm.threadlocal.address"})) continue;
      line = line.substr(0, line.find('=')) + "= getelementptr i8, ptr @" +
             after(line.substr(line.rfind('@')), "@", ")") + ", i32 0";
    }
    std::string& head = function.lines[0];
    if (!replace(head, "define linkonce_odr hidden ", "define internal ") &&
        !replace(head, "define linkonce_odr ", "define internal "))
      continue;
    if (!replace(head, " comdat(" + after(head, " comdat(", ")") + ")", ""))
      replace(head, " comdat ", " ");
  }
  rename_all(code, {{"main", "texsim_plain_main"}, {"__main_argc_argv", "texsim_main"}});
}

void wrap_calls(LlvmCode& code, const std::set<std::string>& names) {
  std::map<std::string, std::string> changes;
  for (const std::string& line : code.others) {
    if (!line.starts_with("declare ")) continue;
    const std::string name = first_name(line);
    if (names.contains(name)) changes[name] = "__wrap_" + name;
    if (name.starts_with("__real_") && names.contains(name.substr(7)))
      changes[name] = name.substr(7);
  }
  rename_all(code, changes);
}

}  // namespace texsim
