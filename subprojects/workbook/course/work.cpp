#include "work.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "resemblance.h"
#include "text.h"

namespace workbook::course {
namespace {

const Sources& our_common() {
  static const Sources common = read_sources(root() / paths::common);
  return common;
}

// The files that it includes, without their folders.
std::set<std::string> included_by(const std::string& text) {
  std::set<std::string> names;
  for (const std::string& line : lines_of(text)) {
    if (line.find("include") == std::string::npos) continue;
    const std::string bare = without_spaces(line);
    const size_t start = line.find_first_of("\"<") + 1;
    if (!bare.starts_with("#include") || start == 0) continue;
    names.insert(fs::path(line.substr(start, line.find_first_of("\">", start) - start)).filename());
  }
  return names;
}

bool is_included(const fs::path& name, const Sources& sources) {
  return std::ranges::any_of(sources, [&](const auto& file) {
    return included_by(file.second).contains(name.filename());
  });
}

bool is_version_of(const std::string& name, const std::string& text, const fs::path& original,
                   const std::string& original_text) {
  const std::string plain = plain_name(fs::path(name).filename());
  if (is_unit(plain) != is_unit(original)) return false;
  return plain.starts_with(original.stem().string()) || resembles(text, original_text);
}

// Tells what the student added, what they left out, and what they only renamed.
void compare_with_starter(Work& work, const Sources& starter) {
  for (const auto& [name, text] : starter) {
    if (!work.sources.contains(name)) work.missing[name] = text;
  }
  for (const auto& [name, text] : work.sources) {
    if (starter.contains(name)) continue;
    work.added.push_back(name);
    if (is_source(name) && is_included(name, work.sources)) continue;
    for (const auto& [original, original_text] : starter) {
      if (!is_version_of(name, text, original, original_text)) continue;
      const bool compiled = is_unit(name) && !fs::path(name).has_parent_path();
      if (compiled && work.missing.erase(original) > 0) break;
      const auto own = work.sources.find(original);
      const bool nothing_new =
          text == original_text || (own != work.sources.end() && text == own->second);
      if (!nothing_new) work.spares.push_back(name);
      break;
    }
  }
  std::erase_if(work.sources, [](const auto& file) { return !is_source(file.first); });
}

void refuse_what_cannot_be_judged(const Sources& sources) {
  if (sources.size() > most_source_files) {
    throw BadSources(fmt::format("It has more than {} source files.", most_source_files));
  }
  for (const auto& [name, text] : sources) {
    refuse_shell_characters(name);
    // Where there is no sandbox to hide the solutions, this is all that stands in the way.
    if (contains_match(text, R"(^\s*#\s*include\s*["<]([^">]*/)?solutions/)")) {
      throw BadSources(name + " includes a file from solutions/.");
    }
  }
}

bool is_untouched(const Work& work, const Sources& starter) {
  return work.common.empty() && work.spares.empty() &&
         std::ranges::all_of(work.sources, [&](const auto& file) {
           return starter.contains(file.first) && starter.at(file.first) == file.second;
         });
}

}  // namespace

SortedFiles::SortedFiles(Contents contents) : contents_(std::move(contents)) {
  for (const auto& [name, file] : contents_) {
    if (sort_by_folder(name, file) || (!file.is_source && file.problem.empty())) continue;
    const bool common = std::ranges::count(fs::path(name), paths::common.filename()) > 0;
    if (!common && sort_by_likeness(name, file)) continue;
    const bool header = file.is_source && !is_unit(plain_name(fs::path(name).filename()));
    (header ? headers_ : strays_).push_back(name);
  }
}

bool SortedFiles::sort_by_folder(const fs::path& path, const File& file) {
  // A link or a damaged archive may be named for the chapter itself.
  const bool opaque = !file.is_source && !file.problem.empty();
  for (fs::path folder = opaque ? path : path.parent_path(); !folder.empty();
       folder = folder.parent_path()) {
    const Chapter* chapter = chapter_named(folder.filename());
    if (chapter == nullptr) continue;
    const fs::path name = path.lexically_relative(folder);
    // It may have been saved in another chapter's folder, or the folder be named for a whole lab.
    if (file.is_source && !fs::exists(chapter->starter() / name)) {
      if (*name.begin() == paths::common.filename()) return false;
      const auto originals = originals_of(name.filename(), file.text);
      if (is_unit(name) && originals.size() == 1 && originals[0].chapter != chapter &&
          resembles(file.text, read_file(originals[0].chapter->starter() / originals[0].name)) &&
          originals[0].name == plain_name(name.filename())) {
        return false;
      }
    }
    copies_[chapter][folder].files.emplace(name, path);
    return true;
  }
  return false;
}

bool SortedFiles::sort_by_likeness(const fs::path& path, const File& file) {
  const auto originals = originals_of(path.filename(), file.text);
  for (const auto& [chapter, name] : originals) {
    Copy& copy = copies_[chapter][path.parent_path()];
    copy.files.emplace(name, path);
    copy.loose = true;
  }
  return !originals.empty();
}

const std::string& SortedFiles::text_of(const std::string& path) const {
  const File& file = contents_.at(path);
  if (!file.problem.empty()) throw BadSources(file.problem);
  return file.text;
}

Work SortedFiles::read(const fs::path& place, const Copy& copy, const Sources& starter) const {
  Work work;
  std::map<std::string, std::string> taken;
  for (const auto& [given, path] : copy.files) {
    const File& file = contents_.at(path);
    if (!file.is_source && (file.problem.empty() || given != ".")) {
      work.added.push_back(given);
      if (!file.problem.empty()) work.spares.push_back(given);
      continue;
    }
    const std::string plain = plain_name(given);
    const bool restore = starter.contains(plain) && !copy.files.contains(plain) &&
                         (is_unit(plain) || !is_included(given, work.sources));
    const std::string& name = restore ? plain : given;
    const std::string& text = text_of(path);
    const auto [other, first] = taken.try_emplace(name, path);
    if (!first && text != work.sources[name]) {
      // Two chapters share a header, so both the edited and the untouched one may come loose.
      const std::string ours = is_unit(name) || !starter.contains(name) ? "" : starter.at(name);
      if (text == ours) continue;
      if (work.sources[name] != ours) {
        throw BadSources(fmt::format("{} and {} are two versions of {}. Keep only one.",
                                     other->second, path, name));
      }
    }
    work.sources[name] = text;
  }
  compare_with_starter(work, starter);
  add_included(work, place.parent_path() / paths::common.filename());
  if (copy.loose) work.strays = strays_;
  return work;
}

// As in `check`, a program gets the student's own chapters/common. A header that came loose, or in
// another folder, serves where that has none of the name.
void SortedFiles::add_included(Work& work, const fs::path& common) const {
  std::set<std::string> seen;
  std::vector<std::string> texts;
  for (const Sources* sources : {&work.sources, &work.missing}) {
    for (const auto& [name, text] : *sources) {
      seen.insert(name);
      texts.push_back(text);
    }
  }
  for (size_t i = 0; i < texts.size(); ++i) {
    for (const std::string& leaf : included_by(texts[i])) {
      if (!seen.insert(leaf).second) continue;
      std::string name = leaf;
      for (const auto& [ours, text] : our_common()) {
        if (fs::path(ours).filename() == leaf) name = ours;
      }
      std::vector<std::string> found;
      std::ranges::copy_if(headers_, std::back_inserter(found), [&](const fs::path& path) {
        return path.filename() == leaf || plain_name(path.filename()) == lower_case(leaf);
      });
      const auto is_beside = [&](const std::string& path) {
        return path.starts_with((common / "").string());
      };
      const auto beside = std::ranges::find_if(found, is_beside);
      if (beside != found.end()) found = {*beside};
      Sources theirs;
      for (const std::string& path : found) {
        const size_t folder = path.rfind("common/");
        const std::string file = folder == std::string::npos ? name : path.substr(folder + 7);
        if (theirs.try_emplace(file, text_of(path)).first->second == text_of(path)) continue;
        throw BadSources(
            fmt::format("{} and {} are two versions of {}. Keep only one.", found[0], path, leaf));
      }
      if (found.empty() && our_common().contains(name)) texts.push_back(our_common().at(name));
      for (const auto& [file, text] : theirs) {
        texts.push_back(text);
        if (!our_common().contains(file) || our_common().at(file) != text) work.common[file] = text;
      }
    }
  }
}

std::optional<Work> SortedFiles::work_on(const Chapter& chapter, const Sources& starter) const {
  const auto copies = copies_.find(&chapter);
  std::optional<Work> chosen;
  fs::path chosen_place;
  bool has_program = false;
  for (const auto& [place, copy] :
       copies != copies_.end() ? copies->second : std::map<fs::path, Copy>{}) {
    Work work = read(place, copy, starter);
    if (work.sources.empty() && !work.added.empty()) {
      throw BadSources(
          fmt::format("{} has {}, and no source file.", place.string(), work.added[0]));
    }
    has_program = true;
    if (is_untouched(work, starter)) continue;
    const auto whole = [](Work some) {
      some.sources.merge(some.missing);
      return std::tuple(some.sources, some.common, some.spares);
    };
    if (chosen && whole(*chosen) != whole(work)) {
      const auto describe = [&](const fs::path& folder) {
        const Copy& one = copies->second.at(folder);
        return one.loose ? one.files.begin()->second : folder.string();
      };
      throw BadSources(fmt::format(
          "There are two versions, {} and {}. Keep only one. If these are two students', name "
          "each: FOLDER/*.",
          describe(chosen_place), describe(place)));
    }
    chosen = std::move(work);
    chosen_place = place;
  }
  if (chosen) {
    if (chosen->sources.size() == 1 && chosen->sources.begin()->second.empty()) {
      throw BadSources(chosen->sources.begin()->first + " is empty, as after a failed upload.");
    }
    refuse_what_cannot_be_judged(chosen->sources);
    refuse_what_cannot_be_judged(chosen->common);
  } else if (!has_program && !strays_.empty()) {
    throw BadSources("It was not found, but " + remarks().front());
  } else if (copies_.empty() && !contents_.empty()) {
    throw BadSources(fmt::format("No chapter's program is among the files, such as {}.",
                                 contents_.begin()->first));
  }
  return chosen;
}

std::vector<std::string> SortedFiles::remarks() const {
  std::vector<std::string> sentences;
  for (const std::string& path : strays_) {
    const std::string& problem = contents_.at(path).problem;
    sentences.push_back(problem.empty() ? path + " belongs to no chapter." : problem);
  }
  if (contents_.empty()) sentences.emplace_back("It has no files.");
  return sentences;
}

}  // namespace workbook::course
