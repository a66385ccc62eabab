#include "merge.h"

#include <set>

#include "process.h"
#include "text.h"

namespace workbook::course {
namespace {

std::optional<std::string> text_of(const Sources& sources, const std::string& name) {
  return sources.contains(name) ? std::optional(sources.at(name)) : std::nullopt;
}

// diff3 puts a conflict's marker on the same line as text that has no newline.
std::string whole_lines(const std::string& text) {
  return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

}  // namespace

Merge merge(const Sources& yours, const Sources& old_starter, const Sources& new_starter) {
  std::set<std::string> names;
  for (const Sources* sources : {&yours, &new_starter}) {
    for (const auto& [name, text] : *sources) names.insert(name);
  }
  Merge merged;
  for (const std::string& name : names) {
    const auto own = text_of(yours, name), old = text_of(old_starter, name),
               fresh = text_of(new_starter, name);
    if (own == old || old == fresh || own == fresh || !own || !fresh) {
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

std::string difference(const Sources& starter, const Sources& yours) {
  const WorkDir folder;
  write_sources(starter, folder.path() / "starter");
  write_sources(yours, folder.path() / "yours");
  const Outcome diff =
      run({.words = {"diff", "-ruN", "starter", "yours"}, .directory = folder.path()});
  if (diff.end != Outcome::exited || diff.code > 1) throw Error("diff failed: " + diff.output);
  // Without the command line, and the times of the copies.
  return replace_matches(diff.output, "^diff .*\n|\t[-0-9]{10} [:.0-9]+ [-+][0-9]{4}$", "");
}

}  // namespace workbook::course
