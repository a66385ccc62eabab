#include "draft.h"

#include <fmt/format.h>

#include <set>

#include "directives.h"
#include "text.h"
#include "webassembly.h"

namespace workbook::book {
namespace {

const std::string summary = "src/SUMMARY.md";

void read_folder(Files& files, const std::string& name) {
  const fs::path book = root() / paths::book;
  for (const auto& file : fs::recursive_directory_iterator(book / name)) {
    const std::string leaf = file.path().filename();
    if (!file.is_regular_file() || leaf.starts_with('.') || leaf.ends_with('~')) continue;
    files[file.path().lexically_relative(book)] = read_file(file.path());
  }
}

void expand_page(Draft& draft, const std::string& path) {
  Page page{.name = fs::path(path).lexically_relative("src")};
  std::string& text = draft.files.at(path);
  for (const Chapter& chapter : chapters()) {
    if (page.name == chapter.id + ".md") page.chapter = &chapter;
  }
  text = expand(page, text, directives());
  if (page.chapter != nullptr && !text.starts_with("# " + page.chapter->title + "\n")) {
    page.problems.push_back(
        fmt::format("book/{}:1: The heading is not \"{}\".", path, page.chapter->title));
  }
  for (const auto& [name, content] : page.attachments) draft.files["src/" + name] = content;
  draft.problems.insert(draft.problems.end(), page.problems.begin(), page.problems.end());
  if (!page.absent_chapters.empty()) {
    draft.gaps.push_back(fmt::format("book/{} links to chapters that this edition lacks: {}.", path,
                                     join(page.absent_chapters, ", ")));
  }
}

// Holds the contents against the pages. One that is missing gets a stand-in.
void match_contents(Draft& draft, std::set<std::string> pages) {
  pages.erase(summary);
  for (const std::string& line : lines_of(draft.files.at(summary))) {
    if (!line.ends_with(".md)")) continue;
    const std::string path = "src/" + replace_matches(line, R"(^.*\]\(|\)$)", "");
    if (pages.erase(path) > 0) continue;
    draft.problems.push_back(fmt::format("book/{} is in the contents, and is missing.", path));
    draft.files[path] = "# This page is missing\n";
  }
  for (const std::string& path : pages) {
    draft.problems.push_back(
        fmt::format("book/{} is in neither book/{} nor checks/chapters.txt.", path, summary));
  }
}

}  // namespace

Draft make_draft() {
  Draft draft;
  draft.files["book.toml"] = read_file(root() / paths::book / "book.toml");
  read_folder(draft.files, "src");
  read_folder(draft.files, "theme");
  const auto module = live_module_script();
  draft.files["theme/live-module.js"] = module.value_or("");
  if (!module) {
    draft.gaps.emplace_back(
        "The playground and the other live figures are stills. To move, they need clang++ and "
        "wasm-ld, from the packages clang and lld (clangxx and lld on conda-forge).");
  }
  std::set<std::string> pages;
  for (const auto& [path, content] : draft.files) {
    if (path.ends_with(".md")) pages.insert(path);
  }
  for (const std::string& path : pages) expand_page(draft, path);
  match_contents(draft, pages);
  return draft;
}

void write_draft(const Draft& draft, const fs::path& folder) {
  for (const auto& [name, content] : draft.files) {
    const fs::path path = folder / name;
    if (!fs::exists(path) || read_file(path) != content) write_file(path, content);
  }
}

}  // namespace workbook::book
