// Command lines and messages as lists of words.
#pragma once

#include <string>
#include <vector>

namespace texsim {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments first, const Arguments& more);
Arguments split(const std::string& list, const char* separators);
bool mentions(const std::string& text, std::initializer_list<const char*> parts);

}  // namespace texsim
