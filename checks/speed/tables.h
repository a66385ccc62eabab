// Measurements as tables, in Markdown that also lines up in a terminal.
#pragma once

#include "job.h"

namespace bench {

using Table = std::vector<std::vector<std::string>>;

bool is_solution(const Json& row);
bool is_fastest(const Json& row);

// The first row is the heading. The first `text_columns` are aligned left, and the others right.
std::string markdown(const Table& table, size_t text_columns = 1);

// Three significant digits.
std::string figure(double value);

// Every row of one case.
std::string case_table(const Json& a_case);

// The rows of one case that have a time, each step with its gain over the one before.
std::string steps_table(const Json& a_case);

// What the solutions reached, in a whole run. Empty if it has no comparisons.
std::string comparisons_table(const Json& chapters);

}  // namespace bench
