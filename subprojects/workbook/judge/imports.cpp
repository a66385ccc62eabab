#include "imports.h"

#include <map>
#include <sstream>

#include "symbols.h"
#include "text.h"

namespace workbook {
namespace {

std::map<std::string, CallClass> read_call_table() {
  std::map<std::string, CallClass> table;
  for (const std::string& line : lines_of(read_file(root() / paths::call_table))) {
    std::istringstream words(line);
    std::string first;
    if (!(words >> first) || first == "#") continue;
    for (std::string name; words >> name;) {
      table[name] = first == "watched"    ? CallClass::watched
                    : first == "harmless" ? CallClass::harmless
                                          : CallClass::refused;
    }
  }
  return table;
}

// The runtime's names, the driver's and those of NVIDIA's libraries.
bool is_nvidias(const std::string& name) {
  return (name.starts_with("cu") || name.starts_with("__cuda") || name.starts_with("npp")) &&
         name != "cuserid";
}

// The checks' own C++ names, texsim's switches, and the ways to look any name up while running.
bool is_off_limits(const std::string& name) {
  if (!name.starts_with("_Z"))
    return name == "dlsym" || name == "dlvsym" || name == "dlopen" || name == "dlmopen";
  for (const char* part : {"7harness", "doctest", "set_finding", "set_fetch_observer",
                           "forget_writes", "restart_device"}) {
    if (name.find(part) != std::string::npos) return true;
  }
  return false;
}

Failure meddling(const std::string& what) {
  return {"meddling", "The program " + what + ", so the checks cannot vouch for it."};
}

}  // namespace

CallClass classify(const std::string& runtime_function) {
  static const auto table = read_call_table();
  if (table.contains(runtime_function)) return table.at(runtime_function);
  for (std::string start = runtime_function; !start.empty(); start.pop_back()) {
    if (const auto entry = table.find(start + "*"); entry != table.end()) return entry->second;
  }
  return CallClass::unlisted;
}

Failure inspect_imports(const fs::path& program) {
  const std::vector<Symbol> symbols = symbols_of(program);
  if (symbols.empty()) return meddling("has symbols that cannot be read");
  Failure unwatched;
  for (const auto& [name, imported, is_function, is_global] : symbols) {
    const CallClass kind = is_nvidias(name) ? classify(name) : CallClass::harmless;
    // The linker renames every use of these, so one that keeps its name has been reached another
    // way.
    if (kind == CallClass::watched)
      return meddling((imported ? "uses __real_" : "defines ") + name);
    if (imported && is_off_limits(name)) return meddling("uses " + demangled(name));
    if (!imported && name.starts_with("__wrap_")) return meddling("defines " + name);
    // texsim runs Thrust on the host, and stands in for some calls only to refuse them.
    if (imported && contains_match(name, "^_ZN6texsim(10ThrustCall|11refuse_call)")) {
      unwatched = {"unwatched-call",
                   "The program uses Thrust, graphs or interop, which the checks cannot "
                   "follow.\nIt may well "
                   "be right, but no chapter needs that: do without it."};
    }
    if (imported && kind != CallClass::harmless) {
      unwatched = {"unwatched-call",
                   "The program calls " + name +
                       ", which the checks cannot follow.\nIt may well be right, but no chapter "
                       "needs that call: do without it.",
                   {{"call", name}}};
    }
  }
  return unwatched;
}

}  // namespace workbook
