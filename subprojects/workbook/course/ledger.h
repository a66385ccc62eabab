// What a grading keeps in its output folder. Every table and report is made from it.
#pragma once

#include <cstdio>
#include <memory>

#include "commands.h"
#include "mark.h"

namespace workbook::course {

class Ledger {
 public:
  // Locks the folder. The seed and the scheme are an earlier grading's, unless they are given.
  Ledger(const Grading& grading, Backend backend);

  const fs::path& folder() const { return folder_; }
  uint32_t seed() const { return seed_; }
  const Scheme& scheme() const { return scheme_; }

  // In order of their keys.
  std::vector<Record> records() const;
  // All but its marks.
  void keep(const Record& record) const;
  void forget(const Student& student) const { fs::remove(hidden(student, "student.json")); }

  std::optional<Mark> mark(const Student& student, const std::string& id) const;
  Feedback feedback(const Student& student, const std::string& id) const;
  void keep(const Student& student, const std::string& id, const Mark& mark,
            const Feedback& feedback) const;

  // A place for a file of the grader's own.
  fs::path hidden(const fs::path& name) const { return folder_ / ".ledger" / name; }
  fs::path hidden(const Student& student, const std::string& name) const {
    return hidden("students") / student.key() / name;
  }

 private:
  fs::path folder_;
  std::unique_ptr<FILE, void (*)(FILE*)> lock_{nullptr, [](FILE* file) { std::fclose(file); }};
  uint32_t seed_;
  Scheme scheme_;
};

// Takes over the marks of a folder in format 1.
void read_format_1(const Ledger& ledger, uint32_t seed);

// Leaves a file that is as it should be alone. Says whether it was not.
bool write_if_changed(const fs::path& path, const std::string& content);

}  // namespace workbook::course
