#include "edition.h"

#include <algorithm>
#include <sstream>

#include "errors.h"
#include "text.h"
#include "toml_file.h"

namespace workbook::course {
namespace {

// An editor's spare copy of a page would still have the fix.
bool is_stray(const fs::path& path) {
  return contains_match(path.filename(), R"(^[.#]|~$|\.(bak|orig|rej)$)") ||
         path.filename() == "node_modules" || fs::exists(path / "build.ninja");
}

void add(Edition& edition, const fs::path& from, const fs::path& to) {
  if (fs::is_regular_file(from)) edition[to] = read_file(from);
  if (!fs::is_directory(from)) return;
  for (const auto& entry : fs::directory_iterator(from)) {
    if (!is_stray(entry) && !entry.is_symlink()) add(edition, entry, to / entry.path().filename());
  }
}

void add(Edition& edition, const fs::path& path) {
  add(edition, path, path.lexically_relative(root()));
}

void remove_matching(Edition& edition, const std::string& pattern) {
  std::erase_if(edition, [&](const auto& file) { return contains_match(file.first, pattern); });
}

// These tests edit, quote or run solutions.
void remove_tests(Edition& edition) {
  const std::string tests = "^(subprojects/workbook|checks/speed|book/site)/(.*/)?tests/";
  std::vector<std::string> build_files;
  for (const auto& [name, content] : edition) {
    if (contains_match(name, tests + "meson.build$")) build_files.push_back(name);
  }
  remove_matching(edition, tests);
  for (const std::string& name : build_files) {
    edition[name] = "# A student edition leaves these tests out.\n";
  }
}

// The book quotes the starter's run. The rest of the record names and quotes the fixes.
void add_record(Edition& edition, const Chapter& chapter) {
  if (!fs::exists(chapter.record())) return;
  for (const auto& file : fs::directory_iterator(chapter.record())) {
    if (file.path().filename().string().starts_with("starter-")) add(edition, file);
  }
  const fs::path path = chapter.record() / "run.toml";
  toml::table run = read_toml(path);
  for (const char* key : {"programs", "outputs"}) {
    run.insert_or_assign(key, toml::table{{"starter", run[key]["starter"].value_or("")}});
  }
  std::ostringstream text;
  text << run << "\n";
  edition[shown(path)] = text.str();
}

void add_chapter(Edition& edition, const Chapter& chapter) {
  // From the starter, because the instructor may have solved the chapter in place.
  add(edition, chapter.starter(), shown(chapter.folder()));
  add(edition, chapter.starter());
  add(edition, chapter.facts());
  add(edition, chapter.checks() / "check.cpp");
  add(edition, root() / paths::timed(chapter.id));
  add(edition, root() / paths::cases(chapter.id));
  add_record(edition, chapter);
  edition[paths::chapter_list] += chapter.id + "\n";
}

void trim_book(Edition& edition, const std::vector<const Chapter*>& chosen) {
  std::erase_if(edition, [&](const auto& file) {
    const auto is_its_page = [&](const Chapter* each) { return shown(each->page()) == file.first; };
    return contains_match(file.first, "^book/src/[0-9]{2}-") &&
           std::ranges::none_of(chosen, is_its_page);
  });
  std::string all_text;
  for (auto& [name, content] : edition) {
    if (name.ends_with(".md")) all_text += content = without_fixes(content, name);
  }
  // A figure or a table that only a fix showed goes with it.
  std::erase_if(edition, [&](const auto& file) {
    const fs::path path = file.first;
    const std::string use =
        path.extension() == ".md" ? "\n{{#table " + path.stem().string() : path.filename().string();
    return contains_match(path, "^book/(src/figures|tables)/[0-9]{2}-") &&
           all_text.find(use) == std::string::npos;
  });
}

}  // namespace

std::string without_fixes(const std::string& page, const std::string& name) {
  std::string kept;
  bool within = false;
  for (const std::string& line : lines_of(page)) {
    if (contains_match(line, R"(^\s*\{\{#\s*fix\s*\}\}\s*$)")) {
      if (!within) kept += "This edition leaves the fix out. Ask your instructor for it.\n";
      within = true;
    } else if (contains_match(line, R"(^\s*\{\{/fix\}\}\s*$)")) {
      if (!within) throw Error(name + " has a {{/fix}} with no {{#fix}} before it.");
      within = false;
    } else if (!within) {
      kept += line + "\n";
    }
  }
  if (within) throw Error(name + " has a {{#fix}} with no {{/fix}} after it.");
  return kept;
}

Edition student_edition(const std::vector<const Chapter*>& chosen) {
  Edition edition;
  // Only these go in, so an instructor's own folders stay out, whatever they hold.
  for (const fs::path& part : paths::shared_parts) add(edition, root() / part);
  remove_tests(edition);
  // The run names the steps of each fix, and the peers with kernels are solutions of a kind.
  edition.erase(paths::benchmark_run);
  remove_matching(edition, "^" + paths::peers.string() + R"(/.*\.(cu|h)$)");
  for (const Chapter* chapter : chosen) add_chapter(edition, *chapter);
  trim_book(edition, chosen);
  return edition;
}

}  // namespace workbook::course
