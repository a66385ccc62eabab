// Why a program is not solved. Parts of the judge go by the code and the fields. The text is for
// people alone, and can be reworded freely.
#pragma once

#include <map>
#include <sstream>
#include <string>

namespace workbook {

// A code or a key has no space in it.
using Fields = std::multimap<std::string, std::string>;

struct Failure {
  std::string code{};  // empty if there is none
  std::string text{};
  Fields fields{};

  explicit operator bool() const { return !code.empty(); }

  // "wrong-values pattern=transposed shape=6x5"
  std::string signature() const {
    std::string words = code;
    for (const auto& [key, value] : fields) {
      words.append(" ").append(key) += "=";
      for (const char letter : value) words += letter == ' ' || letter == '\n' ? '_' : letter;
    }
    return words;
  }
};

// Whether the signature has all the words of `wanted`, or of one of its alternatives between `|`.
bool matches(const Failure& failure, const std::string& wanted);

inline std::string to_message(const Failure& failure) {
  return failure.signature() + "\n" + failure.text;
}

inline Failure from_message(std::string_view message) {
  const size_t end = message.find('\n');
  Failure failure{.text = std::string(message.substr(end + 1))};
  std::istringstream words{std::string(message.substr(0, end))};
  words >> failure.code;
  for (std::string word; words >> word;) {
    const size_t equals = word.find('=');
    failure.fields.emplace(word.substr(0, equals), word.substr(equals + 1));
  }
  return failure;
}

}  // namespace workbook
