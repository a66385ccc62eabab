// The class at a glance, as one HTML file with no script and nothing to fetch.
#pragma once

#include "gradebook.h"

namespace workbook::course {

std::string class_page(const Gradebook& gradebook);

}  // namespace workbook::course
