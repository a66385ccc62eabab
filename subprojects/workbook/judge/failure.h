// Why a program is not solved. Parts of the judge go by the code and the fields. The text is for
// people alone, and can be reworded freely.
#pragma once

#include <map>
#include <string>

namespace workbook {

// No code, key or value has a space in it.
using Fields = std::multimap<std::string, std::string>;

struct Failure {
  std::string code{};  // empty if there is none
  std::string text{};
  Fields fields{};

  explicit operator bool() const { return !code.empty(); }

  // "wrong-values pattern=transposed shape=6x5"
  std::string signature() const {
    std::string words = code;
    for (const auto& [key, value] : fields) words.append(" ").append(key).append("=") += value;
    return words;
  }
};

// Whether the signature has all the words of `wanted`, or of one of its alternatives between `|`.
bool matches(const Failure& failure, const std::string& wanted);

// The other way from signature().
Failure parse_failure(const std::string& signature, std::string text);

}  // namespace workbook
