// Takes turns with other threads and other workbook commands.
#pragma once

#include <cstdio>
#include <memory>
#include <stop_token>
#include <vector>

#include "files.h"

namespace workbook {

// Holds the first of the files that is free, and waits while none is. A long wait prints `notice`.
class FileLock {
 public:
  FileLock(const std::vector<fs::path>& files, const std::stop_token& stop,
           const char* notice = "");

 private:
  bool try_lock(const fs::path& path);

  std::unique_ptr<FILE, void (*)(FILE*)> file_{nullptr, [](FILE* file) { std::fclose(file); }};
};

}  // namespace workbook
