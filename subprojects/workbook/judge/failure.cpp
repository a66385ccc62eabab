#include "failure.h"

#include <iterator>
#include <set>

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

}  // namespace workbook
