// Clang reads CUDA with no toolkit, given include/texsim/front_end.h. It leaves three of nvcc's
// errors to NVIDIA's assembler, so those are looked for in the code that it makes.
#include <algorithm>
#include <set>

#include "blame.h"
#include "front_end.h"
#include "host_compiler.h"
#include "system.h"

namespace texsim {
namespace {

Arguments clang_for(Side side, const Input& input, const Options& options) {
  return cuda_front_end(side, options) + options.for_preprocessor + Arguments{input.text};
}

Outcome error(const Input& input, const std::string& message) {
  return {Status::wrong, input.text + ": error: " + message + "\n"};
}

// Follows addresses in LLVM's constant space, number 4, through each function's unoptimised code.
bool writes_a_constant(const std::string& llvm_code) {
  std::set<std::string> addresses;
  for (const std::string& line : split(llvm_code, "\n")) {
    const Arguments words = split(line, " ,()");
    if (words.size() < 3) continue;
    const auto names_constant = [&](const std::string& operands) {
      const Arguments names = split(operands, " ,()");
      return mentions(operands, {"addrspace(4)"}) ||
             std::ranges::any_of(names, [&](const auto& name) { return addresses.contains(name); });
    };
    if (words[0] == "define") addresses.clear();
    if (is_one_of(words[2], {"getelementptr", "bitcast"}) && names_constant(line))
      addresses.insert(words[0]);
    // A store's value comes first and its address second, and a block copy's target first.
    const bool is_copy = mentions(line, {"call void @llvm.mem"});
    size_t comma = is_copy ? line.find('(') + 1 : 0;
    for (int depth = 0; comma < line.size() && (line[comma] != ',' || depth > 0); ++comma)
      depth += (line[comma] == '(') - (line[comma] == ')');
    if (is_copy ? names_constant(line.substr(0, comma))
                : words[0] == "store" && names_constant(line.substr(comma)))
      return true;
  }
  return false;
}

}  // namespace

Outcome check_with_clang(const Input& input, const Options& options, const std::string& scratch) {
  const std::string llvm_file = scratch + ".ll";
  Outcome outcome =
      run(clang_for(Side::device, input, options) + Arguments{"-emit-llvm", "-o", llvm_file});
  if (outcome.ok())
    outcome = run(clang_for(Side::host, input, options) + Arguments{"-fsyntax-only"});
  if (outcome.status == Status::wrong && !mentions(outcome.messages, {input.text.c_str()}))
    outcome.status = Status::failed;  // This Clang cannot read the system's headers.
  if (!outcome.ok()) return blame_compilation(outcome, input, options, scratch);

  const std::string llvm_code = read_file(llvm_file);
  if (writes_a_constant(llvm_code))
    return error(input, "device code writes a __constant__ variable");
  if (!mentions(llvm_code, {"addrspace(3) global", "addrspace(4) externally_initialized"}))
    return {};
  const DeviceSizes sizes = device_sizes(llvm_file);
  if (sizes.constant_bytes > 64 << 10) return error(input, "more than 64 KiB of __constant__ data");
  if (sizes.shared_bytes > 48 << 10)
    return error(input, "more than 48 KiB of __shared__ data in a kernel");
  return {};
}

}  // namespace texsim
