// What a student edition holds.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "chapter.h"

namespace workbook::course {

// From a path within the edition to its content.
using Edition = std::map<std::string, std::string>;

Edition student_edition(const std::vector<const Chapter*>& chosen);

// The page with a sentence in place of each fix. One that is never closed is an Error.
std::string without_fixes(const std::string& page, const std::string& name);

}  // namespace workbook::course
