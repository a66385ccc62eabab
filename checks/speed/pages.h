// The book's tables and plots, from the committed run.
#pragma once

#include <map>

#include "files.h"
#include "job.h"

namespace bench {

Json committed_run();

// "NVIDIA H100 80GB HBM3, CUDA 13.0, ..."
std::string machine_of(const Json& run);

// From a path within the checkout to what it should hold.
std::map<workbook::fs::path, std::string> book_files(const Json& run);

}  // namespace bench
