// A finding about a starter's own fault would give the fix away.
#pragma once

#include "verdict.h"

namespace workbook {

// Of the files in the chapter's folder.
Verdict without_spoilers(const Chapter& chapter, Verdict verdict);

}  // namespace workbook
