#include "submission.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "text.h"

namespace workbook::course {
namespace {

constexpr int deepest = 4;
constexpr size_t most_entries = 20'000;

bool is_real_folder(const fs::path& path) { return fs::is_directory(fs::symlink_status(path)); }

bool holds_a_chapter(const fs::path& folder) {
  return std::ranges::any_of(chapters(), [&](const Chapter& chapter) {
    return fs::exists(fs::symlink_status(folder / chapter.id));
  });
}

// A clone has folders named after chapters in several places besides chapters/.
bool is_not_the_students_work(const std::string& name) {
  static const std::set<std::string> names = {"__MACOSX", "backups", "build", "checks",
                                              "solutions"};
  return name.starts_with('.') || names.contains(name);
}

class Search {
 public:
  std::set<fs::path> found;

  void visit(const fs::path& folder, int depth) {
    for (const fs::path& place : {folder / "chapters", folder}) {
      if (!is_real_folder(place) || !holds_a_chapter(place)) continue;
      found.insert(place);
      return;
    }
    if (depth == deepest) return;
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (++entries_ > most_entries) {
        throw BadSources(fmt::format("It has more than {} files and folders.", most_entries));
      }
      if (is_real_folder(entry) && !is_not_the_students_work(entry.path().filename())) {
        visit(entry, depth + 1);
      }
    }
  }

 private:
  size_t entries_ = 0;
};

fs::path locate_chapters(const fs::path& folder) {
  if (fs::is_symlink(folder))
    throw BadSources("It is a symbolic link, and those are not followed.");
  if (!fs::is_directory(folder)) throw BadSources("It is not a folder. Unpack an archive first.");
  Search search;
  search.visit(folder, 0);
  if (search.found.empty()) {
    throw BadSources(fmt::format("It has no folder such as chapters/{}. Links are not followed.",
                                 chapters().front().id));
  }
  if (search.found.size() > 1) {
    throw BadSources(fmt::format(
        "It has chapters in {} places, such as {} and {}. Each submission is named on its own: "
        "for a whole class, write FOLDER/*.",
        search.found.size(), search.found.begin()->lexically_relative(folder).string(),
        search.found.rbegin()->lexically_relative(folder).string()));
  }
  return *search.found.begin();
}

// Absolute and with no link in it, except that the last part may be one.
fs::path resolved(const std::string& typed) {
  const fs::path path = replace_matches(typed, "/+$", "");
  if (!fs::exists(fs::symlink_status(path))) throw Error("There is no folder \"" + typed + "\".");
  return fs::is_symlink(path) ? fs::canonical(fs::absolute(path).parent_path()) / path.filename()
                              : fs::canonical(path);
}

// The last parts of its path, where a final `chapters` does not count.
std::string name_of(const fs::path& folder, size_t parts) {
  const fs::path path = folder.relative_path();
  std::vector<std::string> all(path.begin(), path.end());
  if (all.size() > 1 && all.back() == "chapters") all.pop_back();
  all.erase(all.begin(), all.end() - std::min(parts, all.size()));
  return join(all, "/");
}

// Folders of the same name, such as ann/hw1 and bo/hw1, take their parents' names too.
void name_apart(const std::set<fs::path>& folders, size_t parts,
                std::map<std::string, fs::path>& named) {
  std::map<std::string, std::set<fs::path>> groups;
  for (const fs::path& folder : folders) groups[name_of(folder, parts)].insert(folder);
  for (const auto& [name, group] : groups) {
    const fs::path& first = *group.begin();
    if (group.size() == 1) {
      named[name] = first;
    } else if (name_of(first, SIZE_MAX) != name_of(*group.rbegin(), SIZE_MAX)) {
      name_apart(group, parts + 1, named);
    } else {
      throw Error(first.string() + " is named twice, once by its chapters folder.");
    }
  }
}

// Where there is no sandbox to hide the solutions, this is all that stands in the way.
void refuse_solutions(const Sources& sources) {
  for (const auto& [name, text] : sources) {
    if (contains_match(text, R"(^\s*#\s*include\s*["<]([^">]*/)?solutions/)")) {
      throw BadSources(name + " includes a file from solutions/.");
    }
  }
}

}  // namespace

std::vector<Submission> find_submissions(const std::vector<std::string>& folders) {
  std::set<fs::path> paths;
  for (const std::string& typed : folders) paths.insert(resolved(typed));
  std::map<std::string, fs::path> named;
  name_apart(paths, 1, named);

  std::vector<Submission> submissions;
  for (const auto& [name, folder] : named) {
    Submission& submission = submissions.emplace_back(Submission{name, folder});
    try {
      submission.chapters = locate_chapters(folder);
    } catch (const BadSources& refusal) {
      submission.problem = refusal.what();
    } catch (const fs::filesystem_error& error) {
      submission.problem = "It cannot be read: " + error.code().message() + ".";
      submission.readable = false;
    }
  }
  return submissions;
}

Sources handed_in(const Submission& submission, const Chapter& chapter) {
  if (!submission.readable) throw Error(submission.problem);
  if (!submission.problem.empty()) {
    throw BadSources("Nothing in this submission was checked. " + submission.problem);
  }
  const fs::path folder = submission.chapters / chapter.id;
  const std::string own_name = shown(chapter.folder());
  if (fs::is_symlink(folder)) {
    throw BadSources(own_name + " is a symbolic link. The checks take real files only.");
  }
  Sources sources;
  try {
    sources = read_sources(folder);
  } catch (const BadSources& refusal) {
    // The student knows the file by its place in their own copy.
    std::string why = refusal.what();
    if (why.starts_with(shown(folder))) why.replace(0, shown(folder).size(), own_name);
    throw BadSources(why);
  }
  if (sources.empty()) throw BadSources(own_name + " was not handed in.");
  refuse_solutions(sources);
  return sources;
}

}  // namespace workbook::course
