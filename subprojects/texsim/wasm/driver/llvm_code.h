// What Linux gives a native program, done to LLVM's text instead: lines for findings, a time limit,
// the linker's --wrap, and stacks for barriers.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "words.h"

namespace texsim {

struct LlvmFunction {
  std::string name;
  Arguments lines;  // from `define` to the closing brace
};

struct LlvmCode {
  explicit LlvmCode(const std::string& text);
  std::string text() const;

  Arguments others;  // types, variables, declarations, attributes and metadata
  std::vector<LlvmFunction> functions;
};

// Gives each global name in the line, without its @, and takes what is to stand there instead.
std::string with_names(const std::string& line,
                       const std::function<std::string(const std::string&)>& rename);

std::string first_name(const std::string& line);

void rename_all(LlvmCode& code, const std::map<std::string, std::string>& names);

// Sets texsim_place before each call on a line of the user's, and drops the debug information.
void add_places(LlvmCode& code);

// Calls texsim_tick before each jump backwards.
void add_ticks(LlvmCode& code);

// A GPU fuses a * b + c. The functions that only the device runs are marked `hot`.
void fuse_on_device(LlvmCode& code);

// Names main() and the thread-local variables as src/start.cpp and src/image.cpp expect. Makes
// inline functions private, so that a library's copy with no checks cannot take their place.
void set_linkage(LlvmCode& code);

// As the linker's --wrap, but for this code alone.
void wrap_calls(LlvmCode& code, const std::set<std::string>& names);

// WebAssembly traps at a call whose parameters are not the function's own. This passes integers and
// pointers on by their position instead, as a processor's registers do.
void pass_by_position(LlvmCode& code, const std::vector<LlvmCode>& program);

// These two make a coroutine of each kernel that can reach texsim::pause(). The first marks all
// between them for inlining, and says whether there is such a kernel. The second comes after that
// inlining.
bool mark_pauses(LlvmCode& code);
void make_coroutines(LlvmCode& code);

}  // namespace texsim
