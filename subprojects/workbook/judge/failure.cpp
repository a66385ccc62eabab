#include "failure.h"

#include <iterator>
#include <set>
#include <sstream>

namespace workbook {

bool matches(const Failure& failure, const std::string& wanted) {
  std::istringstream signature(failure.signature()), words(wanted + " |");
  const std::set<std::string> has(std::istream_iterator<std::string>(signature), {});
  bool all = true;
  for (std::string word; words >> word; all = word == "|" || (all && has.contains(word))) {
    if (word == "|" && all) return static_cast<bool>(failure);
  }
  return false;
}

Failure parse_failure(const std::string& signature, std::string text) {
  Failure failure{.text = std::move(text)};
  std::istringstream words(signature);
  words >> failure.code;
  for (std::string word; words >> word;) {
    const size_t equals = word.find('=');
    failure.fields.emplace(word.substr(0, equals), word.substr(equals + 1));
  }
  return failure;
}

}  // namespace workbook
