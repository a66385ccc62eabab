// The generated parts that a page can have. A new one is a function, a line in parts.cpp and a row
// in book/src/adding-a-chapter.md.
#pragma once

#include "page.h"

namespace workbook::book {

const Parts& parts();

// Throws if the page is not a chapter's.
const Chapter& chapter_of(const Page& page);

// Throws unless it is a fix's page, which is what search, print and a student edition leave out.
void require_fix(const Page& page);

// "[19 Mipmaps: the floor that sparkles](19-mipmaps.md)"
std::string link_to(const Chapter& chapter);

// Keeps the picture with the page, and returns its address from there.
std::string attach(Page& page, const std::string& name, std::string content);

using Maker = std::string(Page&, const Arguments&);

Maker facts, task, hints, fix_link, contents, fixes, symptom_index;  // from_facts.cpp
Maker source, solution, fix, include;                                // from_sources.cpp
Maker output, verdict, compare;                                      // from_record.cpp
Maker live_figure, sampler_figure;                                   // from_live.cpp
Maker refusals;                                                      // from_texsim.cpp
Maker syllabus, route;                                               // syllabus.cpp

}  // namespace workbook::book
