// The directives that pages can use. A new one is a function, a line in directives.cpp and a row
// in book/src/adding-a-chapter.md.
#pragma once

#include "page.h"

namespace workbook::book {

const Directives& directives();

// Throws if the page is not a chapter's.
const Chapter& chapter_of(const Page& page);

// Throws outside {{#fix}}, which is all that a student edition cuts.
void require_fix(const Page& page);

// "[05 A halo of 84215045](05-halo.md)"
std::string link_to(const Chapter& chapter);

using Expander = std::string(Page&, const Arguments&);

Expander facts, task, hints, contents, symptom_index;  // from_facts.cpp
Expander source, solution, fix, include, table;        // from_sources.cpp
Expander output, verdict, compare;                     // from_record.cpp
Expander live_figure, sampler_figure;                  // from_live.cpp
Expander syllabus;                                     // syllabus.cpp

}  // namespace workbook::book
