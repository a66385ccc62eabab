// Clang reads CUDA with no toolkit, given include/texsim/front_end.h. It leaves three of nvcc's
// errors to NVIDIA's assembler, so those are looked for in the code that it makes.
#include <algorithm>
#include <set>

#include "blame.h"
#include "config.h"
#include "front_end.h"
#include "places.h"
#include "system.h"

namespace texsim {
namespace {

Arguments clang_for(const Input& input, const Options& options) {
  // Clang's own wrappers of <algorithm> and the like would allow what nvcc does not.
  Arguments command = {config::clang,
                       "-x",
                       "cuda",
                       "-std=" + options.standard,
                       "-nocudainc",
                       "-nocudalib",
                       "--cuda-path=/none",
                       "--cuda-gpu-arch=sm_70",
                       "-nobuiltininc",
                       "-idirafter",
                       config::clang_include_dir,
                       "-w",
                       "-Wno-c++11-narrowing",
                       "-ferror-limit=0",
                       "-isystem",
                       places().include,
                       "-include",
                       "texsim/front_end.h"};
  command = command + (options.dialect.relaxed_constexpr
                           ? Arguments{"-D__CUDACC_RELAXED_CONSTEXPR__"}
                           : Arguments{"-Xclang", "-fno-cuda-host-device-constexpr"});
  return command + options.for_preprocessor + Arguments{input.text};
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

// Reads declarations such as `.shared .align 4 .b8 tile[1024];`.
Outcome check_sizes(const Input& input, const std::string& ptx) {
  size_t constant_bytes = 0;
  size_t shared_bytes = 0;
  for (const std::string& line : split(ptx, "\n")) {
    if (mentions(line, {".entry ", ".func "})) shared_bytes = 0;
    const size_t type = line.find(" .b8 ");
    const size_t bracket = line.find('[', type);
    if (bracket == std::string::npos) continue;
    const size_t bytes = std::strtoull(&line[bracket + 1], nullptr, 10);
    if (mentions(line, {".const "})) constant_bytes += bytes;
    if (mentions(line, {".shared "})) shared_bytes = bytes + (line[0] == '\t' ? shared_bytes : 0);
    if (constant_bytes > 64 << 10) return error(input, "more than 64 KiB of __constant__ data");
    if (shared_bytes > 48 << 10)
      return error(input, "more than 48 KiB of __shared__ data in a kernel");
  }
  return {};
}

}  // namespace

Outcome check_with_clang(const Input& input, const Options& options, const std::string& scratch) {
  const std::string llvm_file = scratch + ".ll";
  const Arguments device_pass = {"--cuda-device-only", "-O0", "-S", "-emit-llvm", "-o", llvm_file};
  Outcome outcome = run(clang_for(input, options) + device_pass);
  if (outcome.ok())
    outcome = run(clang_for(input, options) + Arguments{"--cuda-host-only", "-fsyntax-only"});
  if (outcome.status == Status::wrong && !mentions(outcome.messages, {input.text.c_str()}))
    outcome.status = Status::failed;  // This Clang cannot read the system's headers.
  if (!outcome.ok()) return blame_compilation(outcome, input, options, scratch);

  const std::string llvm_code = read_file(llvm_file);
  if (writes_a_constant(llvm_code))
    return error(input, "device code writes a __constant__ variable");
  if (!mentions(llvm_code, {"addrspace(3) global", "addrspace(4) externally_initialized"}))
    return {};
  outcome = run({config::clang, "--target=nvptx64-nvidia-cuda", "-w", "-S", llvm_file, "-o", "-"});
  return outcome.ok() ? check_sizes(input, outcome.messages)
                      : Outcome{Status::failed, outcome.messages};
}

}  // namespace texsim
