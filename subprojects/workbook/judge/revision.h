// Has the judge changed? Progress, marks, the GPU record and the build all ask here, and the answer
// goes by content.
#pragma once

#include <string>

#include "chapter.h"

namespace workbook {

// Differs whenever anything that the chapter's verdicts come from does.
std::string judge_revision(const Chapter& chapter);

// Ninja goes by times, so it would overlook a file that was put back with its old one. This gives
// each such file the present time, and says whether there was any.
bool touch_restored_files();

}  // namespace workbook
