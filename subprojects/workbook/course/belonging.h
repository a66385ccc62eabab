// Tells the workbook's files from those that an instructor has put among them.
#pragma once

#include <map>
#include <string>

namespace workbook::course {

// From a path within the edition to its content.
using Edition = std::map<std::string, std::string>;

// Moves to the edition each candidate that a file of it names, as a page does a figure or a build
// file a source, and then those that these name. The rest stay in `candidates`.
void add_what_is_named(Edition& edition, Edition& candidates);

}  // namespace workbook::course
