// Brings Meson's targets up to date, one command at a time.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "backend.h"
#include "chapter.h"

namespace workbook {

// Targets are Ninja's: paths within the build folder, or aliases.
void build(const std::vector<std::string>& targets, const std::stop_token& stop = {});

// Builds what compiling any program needs, and what judging these chapters needs.
void prepare(Backend backend, const std::vector<const Chapter*>& chapters,
             const std::stop_token& stop = {});

}  // namespace workbook
