// What a student edition holds.
#pragma once

#include <vector>

#include "belonging.h"
#include "commands.h"

namespace workbook::course {

// `left_out` gets the files that lie among the workbook's own, and that nothing in it uses.
Edition student_edition(const Handout& options, std::vector<std::string>& left_out);

}  // namespace workbook::course
