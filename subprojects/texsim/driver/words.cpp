#include "words.h"

#include <algorithm>

namespace texsim {

Arguments operator+(Arguments first, const Arguments& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

Arguments split(const std::string& list, const char* separators) {
  Arguments items;
  for (size_t begin = 0; (begin = list.find_first_not_of(separators, begin)) != list.npos;) {
    items.push_back(list.substr(begin, list.find_first_of(separators, begin) - begin));
    begin += items.back().size();
  }
  return items;
}

bool mentions(const std::string& text, std::initializer_list<const char*> parts) {
  return std::ranges::any_of(parts, [&](const char* part) { return text.find(part) != text.npos; });
}

}  // namespace texsim
