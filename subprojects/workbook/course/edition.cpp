#include "edition.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "pages.h"
#include "starter.h"
#include "text.h"
#include "toml_file.h"

namespace workbook::course {
namespace {

// An editor's spare copy of a page would still have the fix.
bool is_stray(const fs::path& path) {
  return contains_match(path.filename(), R"(^[.#]|~$|\.(bak|orig|rej)$)") ||
         path.filename() == "node_modules" || fs::exists(path / "build.ninja") ||
         path == root() / paths::live_module ||
         std::ranges::count(paths::packed_lab, fs::path(shown(path))) > 0;
}

void add(Edition& edition, const fs::path& path) {
  if (fs::is_regular_file(path)) edition[shown(path)] = read_file(path);
  if (!fs::is_directory(path)) return;
  for (const auto& entry : fs::directory_iterator(path)) {
    if (!is_stray(entry) && !entry.is_symlink()) add(edition, entry);
  }
}

bool lies_in(const std::string& name, const fs::path& folder) {
  return name.starts_with(folder.string() + "/");
}

std::string as_toml(const toml::table& table) {
  std::ostringstream text;
  text << table << "\n";
  return text.str();
}

// The tests edit, quote or run solutions. The benchmark's run names the steps of each fix, and its
// peers with kernels are solutions of a kind.
void remove_what_tells_a_fix(Edition& files) {
  std::erase_if(files, [](auto& file) {
    const fs::path path = file.first;
    const bool test = std::ranges::count(path, "tests") > 0 && !lies_in(path, paths::texsim);
    return (test && path.filename() != "meson.build") || path == paths::benchmark_run ||
           (lies_in(path, paths::peers) && is_source(path));
  });
  for (auto& [name, content] : files) {
    if (!name.ends_with("/tests/meson.build") || lies_in(name, paths::texsim)) continue;
    content = "# A student edition leaves these tests out.\n";
  }
}

// The book quotes the starter's run. The rest of the record names and quotes the fixes.
void add_record(Edition& edition, const Chapter& chapter) {
  if (!fs::exists(chapter.record())) return;
  for (const auto& file : fs::directory_iterator(chapter.record())) {
    if (contains_match(file.path().filename(), R"(^starter-.*\.png$)")) add(edition, file);
  }
  const fs::path path = chapter.record() / "run.toml";
  toml::table run = read_toml(path);
  for (const char* key : {"programs", "outputs"}) {
    run.insert_or_assign(key, toml::table{{"starter", run[key]["starter"].value_or("")}});
  }
  edition[shown(path)] = as_toml(run);
}

void add_chapter(Edition& edition, const Chapter& chapter, const Handout& options) {
  // Not from chapters/, because the instructor may have solved the chapter in place.
  const Sources starter = true_starter(chapter);
  if (starter != read_sources(chapter.starter())) {
    throw Error(fmt::format(
        "{} has been changed, as by an editor's \"replace in all files\", and may hold the fix.\n"
        "Put it back, or commit the change if you meant it. Nothing was written.",
        shown(chapter.starter())));
  }
  for (const auto& [name, text] : starter) {
    edition[shown(chapter.folder() / name)] = edition[shown(chapter.starter() / name)] = text;
  }
  edition[paths::seal(chapter.id)] = sealed(starter);
  for (const fs::path& file :
       {chapter.facts(), chapter.checks() / "check.cpp", root() / paths::timed(chapter.id),
        root() / paths::cases(chapter.id)}) {
    add(edition, file);
  }
  if (options.hints < chapter.hints.size()) {
    toml::table facts = read_toml(chapter.facts());
    facts["hints"].ref<toml::array>().truncate(options.hints);
    edition[shown(chapter.facts())] = as_toml(facts);
  }
  add_record(edition, chapter);
  edition[paths::chapter_list] += chapter.id + "\n";
}

// Chosen or not, since a student may want a common header for a program of their own.
bool some_starter_includes(const fs::path& header) {
  const std::string quoted = '"' + header.lexically_relative(paths::common).string() + '"';
  return std::ranges::any_of(chapters(), [&](const Chapter& chapter) {
    return std::ranges::any_of(read_sources(chapter.starter()), [&](const auto& file) {
      return file.second.find(quoted) != std::string::npos;
    });
  });
}

// Code is the program's own wherever it lies. In the book and among the common headers, where
// instructors keep things too, a file has to be named by another.
bool goes_without_saying(const std::string& name, const Handout& options) {
  const auto is_its_page = [&](const Chapter* each) {
    return shown(each->page()) == name || shown(each->fix_page()) == name;
  };
  if (std::ranges::count(paths::shared_parts, fs::path(name)) > 0 || name == paths::contents ||
      name == paths::book_settings || std::ranges::any_of(options.chapters, is_its_page)) {
    return true;
  }
  if (lies_in(name, paths::common)) return some_starter_includes(name);
  if (lies_in(name, paths::book)) return lies_in(name, paths::lab);
  return lies_in(name, paths::texsim) || lies_in(name, paths::services) || is_source(name) ||
         contains_match(name, R"((\.(build|in|sh|py|wrap)|/meson_options\.txt)$)");
}

}  // namespace

Edition student_edition(const Handout& options, std::vector<std::string>& left_out) {
  Edition edition, candidates;
  for (const fs::path& part : paths::shared_parts) add(candidates, root() / part);
  remove_what_tells_a_fix(candidates);
  trim_pages(candidates, options);
  for (auto file = candidates.begin(); file != candidates.end();) {
    const auto here = file++;
    if (goes_without_saying(here->first, options)) edition.insert(candidates.extract(here));
  }
  for (const Chapter* chapter : options.chapters) add_chapter(edition, *chapter, options);
  add_what_is_named(edition, candidates);

  Sources common;
  for (const auto& [name, text] : read_sources(root() / paths::common)) {
    if (edition.contains(paths::common / name)) common[name] = text;
  }
  edition[paths::seal(paths::common.filename())] = sealed(common);
  refresh_pages(edition);
  for (const auto& file : candidates) {
    const std::string& name = file.first;
    if (lies_in(name, paths::generated)) continue;
    // A figure or a table goes with its chapter or its fix, and is no surprise.
    const auto is_its = [&](const Chapter& chapter) {
      return (lies_in(name, paths::figures) || lies_in(name, paths::tables)) &&
             fs::path(name).filename().string().starts_with(chapter.id.substr(0, 3));
    };
    const auto holds_it = [&](const fs::path& part) { return name == part || lies_in(name, part); };
    if (std::ranges::none_of(chapters(), is_its) &&
        std::ranges::none_of(paths::for_authors, holds_it))
      left_out.push_back(name);
  }
  return edition;
}

}  // namespace workbook::course
