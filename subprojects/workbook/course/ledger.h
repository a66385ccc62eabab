// What a grading keeps in its output folder, so that it can carry on after an interruption.
#pragma once

#include <cstdio>
#include <memory>

#include "commands.h"
#include "submission.h"

namespace workbook::course {

struct Mark {
  bool solved = false;
  std::string feedback{};
  std::string picture{};  // a PNG, or empty
};

class Ledger {
 public:
  // Locks the folder, takes the seed from an earlier grading in it or draws one, and records it.
  Ledger(const Grading& grading, Backend backend);

  uint32_t seed() const { return seed_; }

  // A key stands for all that a mark depends on. One that was kept under another key is not found.
  std::optional<Mark> find(const Submission& submission, const Chapter& chapter,
                           const std::string& key) const;
  void keep(const Submission& submission, const Chapter& chapter, const std::string& key,
            const Mark& mark) const;

 private:
  fs::path folder_;
  std::unique_ptr<FILE, void (*)(FILE*)> lock_{nullptr, [](FILE* file) { std::fclose(file); }};
  uint32_t seed_;
};

}  // namespace workbook::course
