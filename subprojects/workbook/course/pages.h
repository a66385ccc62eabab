// The book's pages as a student edition has them.
#pragma once

#include "belonging.h"
#include "commands.h"

namespace workbook::course {

// Of a fix's page, only the title and the questions, and with `answers` also those and how to spot
// the fault. A fold that is never closed is an Error.
std::string without_the_fix(const std::string& page, bool answers, const std::string& name);

// Links to the chapter's pages become their text.
std::string without_links_to(const std::string& id, std::string page);

// Drops the pages of other chapters, and cuts the fixes.
void trim_pages(Edition& files, const Handout& options);

// Makes the generated parts anew, from the edition's own chapters and hints.
void refresh_pages(Edition& edition);

}  // namespace workbook::course
