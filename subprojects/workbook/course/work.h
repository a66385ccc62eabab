// Finds each chapter's program among a submission's files, and never guesses between two.
#pragma once

#include "chapter.h"
#include "contents.h"
#include "sources.h"

namespace workbook::course {

// What a student handed in for one chapter.
struct Work {
  Sources sources{};
  Sources common{};   // what it includes of the student's chapters/common, where that is not ours
  Sources missing{};  // the starter's files that it lacks
  std::vector<std::string> added{};   // files that the starter does not have
  std::vector<std::string> spares{};  // those of them that are another version of one that it has
  std::vector<std::string> strays{};  // loose files of no chapter, which it may need
};

class SortedFiles {
 public:
  explicit SortedFiles(Contents contents);

  // Nothing if it was not handed in. Throws BadSources, in words for the student, if that is
  // uncertain, or if there is no one program to judge.
  std::optional<Work> work_on(const Chapter& chapter, const Sources& starter) const;

  // Sentences on the sources and archives that went to no chapter.
  std::vector<std::string> remarks() const;

 private:
  // One copy of a chapter: from each file's name in the chapter to its path in the submission.
  struct Copy {
    std::multimap<std::string, std::string> files;
    bool loose = false;
  };

  bool sort_by_folder(const fs::path& path, const File& file);
  bool sort_by_likeness(const fs::path& path, const File& file);
  const std::string& text_of(const std::string& path) const;
  Work read(const fs::path& place, const Copy& copy, const Sources& starter) const;
  void add_included(Work& work, const fs::path& common) const;

  Contents contents_;
  std::map<const Chapter*, std::map<fs::path, Copy>> copies_;
  std::vector<std::string> headers_;  // of no chapter, so of any that includes them
  std::vector<std::string> strays_;
};

}  // namespace workbook::course
