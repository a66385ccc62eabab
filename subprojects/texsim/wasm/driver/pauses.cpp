#include <algorithm>
#include <map>

#include "llvm_code.h"

namespace texsim {
namespace {

const std::string pause = "_ZN6texsim5pauseEv";

// Puts these in place of the function's group of attributes.
void set_attributes(LlvmFunction& function, const char* attributes) {
  std::string& head = function.lines[0];
  const size_t group = head.rfind(" #") + 1;
  head.replace(group, head.find(' ', group) - group, attributes);
}

// A kernel's body is a member of this local class, and is the only one whose address is taken.
std::set<std::string> kernels_in(const LlvmCode& code) {
  std::set<std::string> kernels;
  for (const LlvmFunction& function : code.functions) {
    for (const std::string& line : function.lines) {
      if (!line.starts_with(' ') || !mentions(line, {"@_ZN6texsim6launchI"})) continue;
      with_names(line, [&](const std::string& name) {
        if (name.starts_with("_ZZ") && mentions(name, {"13texsim_device"})) kernels.insert(name);
        return name;
      });
    }
  }
  return kernels;
}

bool calls_pause(const std::string& line) { return line.find("@" + pause + "()") != line.npos; }

}  // namespace

bool mark_pauses(LlvmCode& code) {
  if (std::ranges::none_of(code.others, calls_pause)) return false;
  const std::set<std::string> kernels = kernels_in(code);
  std::multimap<std::string, LlvmFunction*> callers;
  for (LlvmFunction& function : code.functions) {
    for (const std::string& line : function.lines) {
      with_names(line,
                 [&](const std::string& name) { return callers.emplace(name, &function)->first; });
    }
  }
  std::set<std::string> seen;
  for (Arguments next = {pause}; !next.empty();) {
    const auto [first, end] = callers.equal_range(next.back());
    next.pop_back();
    for (auto each = first; each != end; ++each) {
      LlvmFunction& caller = *each->second;
      if (kernels.contains(caller.name) || !seen.insert(caller.name).second) continue;
      set_attributes(caller, "alwaysinline");
      next.push_back(caller.name);
    }
  }
  return true;
}

void make_coroutines(LlvmCode& code) {
  const std::set<std::string> kernels = kernels_in(code);
  for (LlvmFunction& function : code.functions) {
    Arguments& lines = function.lines;
    if (!kernels.contains(function.name) || std::ranges::none_of(lines, calls_pause)) continue;
    set_attributes(function, "presplitcoroutine");
    for (size_t i = 1; i < lines.size(); ++i) {
      if (lines[i] == "  ret void") lines[i] = "  br label %texsim.out";
      if (!calls_pause(lines[i]) || !lines[i + 1].starts_with("  br label ")) continue;
      const std::string how = "%texsim.how." + std::to_string(i);
      lines[i] = "  call void @texsim_pausing()\n  " + how +
                 " = call i8 @llvm.coro.suspend(token none, i1 false)";
      lines[i + 1] =
          "  switch i8 " + how + ", label %texsim.out [i8 0, " + lines[i + 1].substr(5) + "]";
    }
    lines.back() =
        "texsim.out:\n  call void @llvm.coro.end(ptr %texsim.handle, i1 false, token none)\n  ret "
        "void\n}";
    const auto start = std::find_if(lines.begin() + 1, lines.end(), [](const std::string& line) {
      return line.starts_with(' ') && !mentions(line, {" = alloca "});
    });
    lines.insert(
        start,
        {"  %texsim.id = call token @llvm.coro.id(i32 16, ptr null, ptr null, ptr null)",
         "  %texsim.bytes = call i32 @llvm.coro.size.i32()",
         "  %texsim.frame = call ptr @texsim_frame(i32 %texsim.bytes)",
         "  %texsim.handle = call ptr @llvm.coro.begin(token %texsim.id, ptr %texsim.frame)"});
  }
  code.others.emplace_back("declare ptr @texsim_frame(i32) nounwind");
  code.others.emplace_back("declare void @texsim_pausing() nounwind");
}

}  // namespace texsim
