// One student's marks in the forms that they, and other services, read.
#pragma once

#include "gradebook.h"

namespace workbook::course {

// `texts` has the feedback for each cell.
std::string junit_xml(const Sheet& sheet, const std::vector<std::string>& texts, uint32_t seed);
std::string gradescope_json(const Sheet& sheet, const std::vector<std::string>& texts,
                            uint32_t seed);

// feedback/KEY/feedback.txt with its pictures, junit.xml and results.json, unless nothing is new.
void write_feedback(const Sheet& sheet, const Ledger& ledger);

// Any bytes as text in XML or HTML, within an element or an attribute's double quotes.
std::string markup(std::string_view bytes);

}  // namespace workbook::course
