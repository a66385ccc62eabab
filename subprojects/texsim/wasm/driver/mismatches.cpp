#include <algorithm>

#include "llvm_code.h"

namespace texsim {
namespace {

struct Signature {
  std::string result;
  Arguments parameters;

  explicit Signature(const std::string& head)
      : result(split(head.substr(0, head.find('@')), " ").back()) {
    const size_t open = head.find('(', head.find('@')) + 1;
    for (const std::string& parameter : split(head.substr(open, head.rfind(')') - open), ","))
      parameters.push_back(split(parameter, " ").at(0));
  }

  bool is_in_registers() const {
    return std::ranges::all_of(parameters, [](const std::string& type) {
      return type == "ptr" || type == "i32" || type == "i64";
    });
  }
};

LlvmFunction adapter(const std::string& name, const Signature& called, const Signature& real) {
  std::string parameters, arguments;
  Arguments lines(1);
  for (size_t i = 0; i < called.parameters.size(); ++i)
    parameters.append(i == 0 ? "" : ", ")
        .append(called.parameters[i])
        .append(" %given")
        .append(std::to_string(i));
  for (size_t i = 0; i < real.parameters.size(); ++i) {
    // Through memory, which converts any of the three to any other.
    const std::string n = std::to_string(i), &type = real.parameters[i];
    lines.push_back("  %place" + n + " = alloca i64");
    lines.push_back("  store i64 0, ptr %place" + n);
    if (i < called.parameters.size())
      lines.push_back(
          ("  store " + called.parameters[i]).append(" %given" + n).append(", ptr %place" + n));
    lines.push_back(("  %passed" + n).append(" = load " + type).append(", ptr %place" + n));
    arguments.append(i == 0 ? "" : ", ").append(type).append(" %passed" + n);
  }
  const std::string own = "texsim.called." + name;
  const bool returns = real.result != "void";
  lines[0] = "define internal " + real.result + " @" + own + "(" + parameters + ") {";
  lines.push_back((returns ? "  %result = call " : "  call ") + real.result + " @" + name + "(" +
                  arguments + ")");
  lines.insert(lines.end(), {"  ret " + real.result + (returns ? " %result" : ""), "}"});
  return {own, lines};
}

}  // namespace

void pass_by_position(LlvmCode& code, const std::vector<LlvmCode>& program) {
  std::map<std::string, std::string> heads, changes;
  for (const LlvmCode& unit : program) {
    for (const LlvmFunction& function : unit.functions) {
      if (!function.name.starts_with("_Z") && !function.lines[0].starts_with("define internal"))
        heads[function.name] = function.lines[0];
    }
  }
  std::vector<LlvmFunction> adapters;
  for (std::string& line : code.others) {
    const auto head = line.starts_with("declare ") ? heads.find(first_name(line)) : heads.end();
    if (head == heads.end()) continue;
    const Signature called(line), real(head->second);
    if (called.parameters == real.parameters || called.result != real.result ||
        !called.is_in_registers() || !real.is_in_registers())
      continue;
    changes[head->first] = adapters.emplace_back(adapter(head->first, called, real)).name;
    line.clear();
  }
  rename_all(code, changes);
  code.functions.insert(code.functions.end(), adapters.begin(), adapters.end());
  for (const auto& [name, own] : changes) {
    const Signature real(heads[name]);
    std::string types;
    for (const std::string& type : real.parameters) types += (types.empty() ? "" : ", ") + type;
    code.others.push_back(("declare " + real.result).append(" @" + name).append("(" + types) + ")");
  }
}

}  // namespace texsim
