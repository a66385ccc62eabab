#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "backup.h"
#include "commands.h"
#include "merge.h"
#include "packing.h"
#include "starter.h"
#include "text.h"

namespace workbook::course {
namespace {

// Says whether the learner has nothing left to do about it.
bool take_merge(const std::string& name, const Merge& merged, const Sources& present,
                const fs::path& folder, const char* how) {
  write_sources(merged.sources, folder);
  for (const auto& [file, text] : present) {
    if (!merged.sources.contains(file)) fs::remove(folder / file);
  }
  if (merged.conflicts.empty()) {
    fmt::print("{}: {}\n", name, how);
  } else {
    fmt::print("{}: you and the release changed the same lines of {}. Look for <<<<<<< there.\n",
               name, printable(join(merged.conflicts, ", ")));
  }
  return merged.conflicts.empty();
}

// What "Download my work" in the book gives. Only its sources are taken. The seals are made again
// from its starters, which no editor has been near.
void unpack_work(const fs::path& archive, const fs::path& folder) {
  const WorkDir staging;
  Allowance allowance;
  const std::vector<Item> items = unpack({archive.filename(), archive}, staging.path(), allowance);
  if (std::ranges::any_of(
          items, [](const Item& item) { return fs::path(item.name).filename() == "meson.build"; }))
    throw Error(archive.string() +
                " holds a whole copy of the workbook. Unpack it, and name that folder.");
  for (const Item& item : items) {
    if (!item.problem.empty()) throw Error(printable(item.name + " " + item.problem + "."));
    if (!item.path.empty()) write_file(folder / item.name, read_file(item.path));
  }
  if (!fs::is_directory(folder / paths::checks)) return;
  write_file(folder / paths::chapter_list, "");
  for (const auto& chapter : fs::directory_iterator(folder / paths::checks)) {
    const std::string id = chapter.path().filename();
    if (fs::is_directory(folder / paths::starter(id)))
      write_file(folder / paths::seal(id), sealed(read_sources(folder / paths::starter(id))));
  }
}

class Update {
 public:
  Update(const fs::path& old_copy, const fs::path& new_copy)
      : old_(fs::canonical(old_copy)), new_(fs::canonical(new_copy)) {}

  // Says whether the learner has nothing left to do.
  bool bring_everything() {
    // First, so that old backups keep their numbers.
    for (const std::string& name : names_in(old_)) {
      if (name == paths::chapters || is_made_by_tools(name)) continue;
      is_the_releases(name) ? mention_if_edited(name) : carry(name);
    }
    for (const std::string& name : names_in(old_ / paths::chapters)) {
      const fs::path place = paths::chapters / name;
      try {
        if (place == paths::common) {
          bring_common();
        } else if (fs::is_directory(old_ / paths::starter(name))) {
          bring_chapter(name);
        } else if (is_the_releases(place)) {
          mention_if_edited(place);
        } else {
          carry(place);
        }
      } catch (const BadSources& refusal) {
        leave(fmt::format("{}: not brought over. {}", name, refusal.what()));
      }
    }
    list("Also copied", copied_);
    list("Left behind, as parts of the old release, though written after the rest of it", edited_);
    return settled_;
  }

 private:
  static std::set<std::string> names_in(const fs::path& folder) {
    std::set<std::string> names;
    if (!fs::is_directory(folder)) return names;
    for (const auto& entry : fs::directory_iterator(folder)) names.insert(entry.path().filename());
    return names;
  }

  static void list(const char* heading, const std::vector<std::string>& names) {
    if (names.empty()) return;
    fmt::print("{}:\n{}\n", heading, indent(excerpt(printable(join(names, "\n")), 40), 2));
  }

  static bool is_the_releases(const fs::path& place) {
    return place == paths::solutions || place == ".ci" || place == ".clang-tidy" ||
           std::ranges::any_of(paths::shared_parts, [&](const fs::path& part) {
             return part == place || *part.begin() == place;
           });
  }

  bool is_made_by_tools(const fs::path& place) const {
    const fs::path name = place.filename();
    return name == ".git" || name == ".cache" || name == paths::build_lock ||
           name == "node_modules" || fs::exists(old_ / place / "build.ninja");
  }

  void leave(const std::string& why) {
    fmt::print("{}\n", printable(why));
    settled_ = false;
  }

  bool is_same_in_both(const fs::path& place) const {
    return fs::is_regular_file(old_ / place) && fs::is_regular_file(new_ / place) &&
           read_file(old_ / place) == read_file(new_ / place);
  }

  // Notes, data and backups, which no release has a version of.
  void carry(const fs::path& place, bool sources_too = true) {
    const fs::path from = old_ / place, to = new_ / place;
    const fs::file_status kind = fs::symlink_status(from);
    // The new release may have been unpacked within the old one.
    if (from == new_ || (!sources_too && is_source(place))) return;
    if (fs::is_directory(kind)) {
      for (const std::string& name : names_in(from)) {
        carry(place / name, sources_too || name.starts_with('.'));
      }
    } else if (!fs::exists(fs::symlink_status(to))) {
      if (fs::is_other(kind)) return;
      fs::create_directories(to.parent_path());
      fs::copy(from, to, fs::copy_options::copy_symlinks);
      copied_.push_back(place);
    } else if (!fs::is_symlink(kind) && !is_same_in_both(place)) {
      leave(place.string() + ": not brought over. This copy has another file of that name.");
    }
  }

  void carry_notes(const fs::path& folder) {
    for (const std::string& name : names_in(old_ / folder)) {
      carry(folder / name, name.starts_with('.'));
    }
  }

  // Nothing says what these files were, so their times are the only sign of a learner's hand.
  void mention_if_edited(const fs::path& place) {
    if (is_made_by_tools(place) || fs::is_symlink(old_ / place) || old_ / place == new_) return;
    for (const std::string& name : names_in(old_ / place)) mention_if_edited(place / name);
    const auto unpacked = fs::last_write_time(old_ / paths::chapter_list) + std::chrono::seconds(2);
    if (fs::is_regular_file(old_ / place) && fs::last_write_time(old_ / place) > unpacked &&
        !is_same_in_both(place)) {
      edited_.push_back(place);
    }
  }

  void bring_chapter(const std::string& id) {
    const fs::path chapter = paths::chapters / id;
    carry_notes(chapter);
    const Sources yours = read_sources(old_ / chapter);
    const Sources new_starter =
        published_starter(new_, id).value_or(read_sources(new_ / paths::starter(id)));
    std::optional<Sources> old_starter = published_starter(old_, id);
    if (!old_starter && (is_recorded_starter(old_, id, new_starter).value_or(false) ||
                         read_sources(old_ / paths::starter(id)) == new_starter)) {
      old_starter = new_starter;
    }
    if (yours == old_starter || yours.empty()) return;
    if (new_starter.empty()) throw BadSources("This release has no such chapter.");

    const Sources present = read_sources(new_ / chapter);
    const Merge merged = old_starter ? merge(yours, *old_starter, new_starter) : Merge{yours, {}};
    if (present != new_starter && present != merged.sources) {
      throw BadSources(fmt::format(
          "You have edited it here too. To take the older work, ./workbook reset {} first.", id));
    }
    const bool whole = !old_starter || old_starter == new_starter;
    settled_ &= take_merge(id, merged, present, new_ / chapter,
                           whole ? "copied" : "merged with the new starter");
    if (old_starter) return;
    leave(fmt::format(
        "{0}: the old copy's starter may have been changed, so your files were taken whole. They "
        "lack whatever this release changed in {1}.",
        id, paths::starter(id).string()));
  }

  void bring_common() {
    const std::string name = paths::common.filename();
    carry_notes(paths::common);
    const Sources yours = read_sources(old_ / paths::common);
    const Sources present = read_sources(new_ / paths::common);
    std::optional<Sources> base = unsealed(old_, name);
    if (!base) {
      // With no seal, a file that both copies have may be the learner's edit or the older
      // release's.
      base.emplace();
      std::vector<std::string> unsure;
      for (const auto& [file, text] : yours) {
        if (!present.contains(file)) continue;
        (*base)[file] = text;
        if (present.at(file) != text) unsure.push_back(file);
      }
      if (!unsure.empty()) {
        fmt::print(
            "{}: this release has another version of {}. If you edited that, yours is in {}.\n",
            name, printable(join(unsure, ", ")), shown(back_up(old_ / paths::common, new_)));
      }
    }
    const Merge merged = merge(yours, *base, present);
    if (merged.sources == present) return;
    settled_ &= take_merge(name, merged, present, new_ / paths::common, "your changes are copied");
  }

  fs::path old_, new_;
  std::vector<std::string> copied_, edited_;
  bool settled_ = true;
};

}  // namespace

int update(const fs::path& from, const fs::path& new_copy) {
  std::optional<WorkDir> unpacked;
  if (fs::is_regular_file(from)) unpack_work(from, unpacked.emplace().path());
  const fs::path old_copy = unpacked ? unpacked->path() : from;
  if (!fs::exists(old_copy / paths::chapter_list) ||
      !fs::is_directory(old_copy / paths::chapters)) {
    throw Error(from.string() + " is not a copy of the workbook, with chapters/ and checks/.");
  }
  if (fs::equivalent(old_copy, new_copy)) {
    throw Error("Run this in the new release, and name your old copy with --from.");
  }
  const bool settled = Update(old_copy, new_copy).bring_everything();
  fmt::print("Nothing in {} was changed. Next: ./workbook check all\n", from.string());
  return settled ? exit_solved : exit_not_solved;
}

}  // namespace workbook::course
