// Turns preprocessed CUDA C++ into C++. include/texsim/device/launch.h shows the result.
#pragma once

#include "declarations.h"
#include "source.h"

namespace texsim {

// The nvcc options that change the language.
struct Dialect {
  bool relocatable = false;        // -rdc=true
  bool relaxed_constexpr = false;  // --expt-relaxed-constexpr
  bool extended_lambda = false;    // --extended-lambda
  std::string device_attributes =
      {};  // For the host compiler, on functions that only the device runs.
  bool guards_locals = false;
};

using Names = std::set<std::string, std::less<>>;

// Each of these edits the source, or adds to its errors.
void translate_cuda(Source& t, const Dialect& dialect);
void mark_call_sites(Source& t, const Names& runtime_functions);
void merge_device_pass(Source& host, const Source& device);

// translate_cuda has the host compiler fail wherever device code turns a float into an integer with
// no cast. These take that out of its text, and mend the places that the compiler's messages name.
std::string without_conversion_errors(std::string text);
std::string saturate_conversions(const std::string& text, const std::string& messages);

// The parts of translate_cuda.
void rewrite_launches(Source& t);
void rewrite_kernel(Source& t, const Declaration& kernel, const Dialect& dialect);

// A function, from its parameters to its closing brace, and where it runs.
struct Code {
  size_t begin, body, end;
  bool on_device;
};

void saturate_casts(Source& t, const std::vector<Code>& functions);
void forbid_conversions(Source& t, const Code& code);
void guard_local_variables(Source& t, const Code& code);
void rewrite_shared(Source& t, size_t keyword);
void register_variables(Source& t, const Declaration& d, const Dialect& dialect);
// The token after which a specifier can go, since alignas must come first.
size_t end_of_keyword(const Source& t, size_t keyword);
void make_private(Source& t, const Declaration& d, size_t keyword);

}  // namespace texsim
