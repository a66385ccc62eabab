#include <fmt/format.h>

#include <set>

#include "commands.h"
#include "sources.h"
#include "text.h"

namespace workbook::course {
namespace {

struct Merge {
  Sources sources;
  std::vector<std::string> conflicts;
};

std::optional<std::string> text_of(const Sources& sources, const std::string& name) {
  return sources.contains(name) ? std::optional(sources.at(name)) : std::nullopt;
}

// diff3 puts a conflict's marker on the same line as text that has no newline.
std::string whole_lines(const std::string& text) {
  return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

Merge merge(const Sources& yours, const Sources& old_starter, const Sources& new_starter) {
  std::set<std::string> names;
  for (const Sources* sources : {&yours, &new_starter}) {
    for (const auto& [name, text] : *sources) names.insert(name);
  }
  Merge merged;
  for (const std::string& name : names) {
    const auto own = text_of(yours, name), old = text_of(old_starter, name),
               fresh = text_of(new_starter, name);
    if (own == old || old == fresh || !own || !fresh) {
      // Where one side edited a file and the other removed it, the file stays.
      const auto& kept = own == old ? fresh : old == fresh || own ? own : fresh;
      if (kept) merged.sources[name] = *kept;
      continue;
    }
    const WorkDir folder;
    write_sources({{"yours", whole_lines(*own)},
                   {"old", whole_lines(old.value_or(""))},
                   {"new", whole_lines(*fresh)}},
                  folder.path());
    const Outcome diff3 =
        run({.words = {"diff3", "-m", "-E", "yours", "old", "new"}, .directory = folder.path()});
    if (diff3.end != Outcome::exited || diff3.code > 1) throw Error(diff3.output);
    merged.sources[name] = diff3.output;
    if (diff3.code == 1) merged.conflicts.push_back(name);
  }
  return merged;
}

// Notes and data, which no release has a version of.
void copy_other_files(const fs::path& from, const fs::path& to, const Sources& sources) {
  for (const auto& file : fs::recursive_directory_iterator(from)) {
    const fs::path name = file.path().lexically_relative(from);
    if (!file.is_regular_file() || sources.contains(name)) continue;
    fs::create_directories((to / name).parent_path());
    fs::copy_file(file, to / name, fs::copy_options::skip_existing);
  }
}

// Says whether the learner has nothing left to do about it.
bool bring_over(const std::string& id, const fs::path& old_copy, const fs::path& new_copy) {
  const fs::path chapter = paths::chapters / id, starter = paths::starter(id);
  const Sources yours = read_sources(old_copy / chapter);
  const Sources old_starter = read_sources(old_copy / starter);
  const bool exists = fs::is_directory(new_copy / starter);
  if (exists) copy_other_files(old_copy / chapter, new_copy / chapter, yours);
  if (yours == old_starter || yours.empty()) return true;
  if (!exists) throw BadSources("This release has no such chapter.");

  const Sources new_starter = read_sources(new_copy / starter);
  const Sources present = read_sources(new_copy / chapter);
  const Merge merged = merge(yours, old_starter, new_starter);
  if (present != new_starter && present != merged.sources) {
    throw BadSources(fmt::format(
        "You have edited it here too. To take the older work, ./workbook reset {} first.", id));
  }
  write_sources(merged.sources, new_copy / chapter);
  for (const auto& [name, text] : present) {
    if (!merged.sources.contains(name)) fs::remove(new_copy / chapter / name);
  }
  if (!merged.conflicts.empty()) {
    fmt::print("{}: you and the release changed the same lines of {}. Look for <<<<<<< there.\n",
               id, printable(join(merged.conflicts, ", ")));
    return false;
  }
  fmt::print("{}: {}\n", id, old_starter == new_starter ? "copied" : "merged with the new starter");
  return true;
}

}  // namespace

int update(const fs::path& old_copy, const fs::path& new_copy) {
  if (!fs::exists(old_copy / paths::chapter_list) ||
      !fs::is_directory(old_copy / paths::chapters)) {
    throw Error(old_copy.string() + " is not a copy of the workbook, with chapters/ and checks/.");
  }
  if (fs::equivalent(old_copy, new_copy)) {
    throw Error("Run this in the new release, and name your old copy with --from.");
  }
  bool settled = true;
  for (const fs::path& folder :
       std::set<fs::path>{fs::directory_iterator(old_copy / paths::chapters), {}}) {
    const std::string id = folder.filename();
    if (!fs::is_directory(old_copy / paths::starter(id))) continue;
    try {
      settled &= bring_over(id, old_copy, new_copy);
    } catch (const BadSources& refusal) {
      fmt::print("{}: not brought over. {}\n", id, refusal.what());
      settled = false;
    }
  }
  fmt::print("Nothing in {} was changed. Next: ./workbook check all\n", old_copy.string());
  return settled ? exit_solved : exit_not_solved;
}

}  // namespace workbook::course
