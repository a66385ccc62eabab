#include "refresh.h"

#include <fmt/format.h>

#include <set>

#include "parts.h"
#include "text.h"

namespace workbook::book {
namespace {

std::set<fs::path> files_in(const fs::path& folder) {
  std::set<fs::path> files;
  if (!fs::exists(root() / folder)) return files;
  for (const auto& file : fs::recursive_directory_iterator(root() / folder)) {
    if (file.is_regular_file() && !file.path().filename().string().starts_with('.'))
      files.insert(shown(file));
  }
  return files;
}

// A page with CRLF or a byte-order mark is no staler than a clean one.
std::string read_page(const fs::path& file) {
  std::string text = read_file(root() / file);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::erase(text, '\r');
  return text;
}

}  // namespace

Changes find_changes() {
  Changes changes;
  Files pages, pictures;
  for (const fs::path& file : files_in(paths::pages)) {
    if (file.extension() != ".md") continue;
    Page page{.file = file};
    for (const Chapter& chapter : chapters()) {
      if (root() / file == chapter.page() || root() / file == chapter.fix_page())
        page.chapter = &chapter;
    }
    const std::string text = read_page(file);
    pages[file] = refreshed(page, text, parts());
    if (page.chapter != nullptr && !text.starts_with("# " + page.chapter->title)) {
      page.problems.push_back(
          fmt::format("{}:1: The heading is not \"{}\".", file.string(), page.chapter->title));
    }
    if (page.problems.empty() && pages[file] != text) changes.stale[file] = pages[file];
    pictures.merge(page.pictures);
    changes.problems.insert(changes.problems.end(), page.problems.begin(), page.problems.end());
  }
  for (const auto& [file, text] : pages) {
    const std::string link = fmt::format("]({})", file.lexically_relative(paths::pages).string());
    if (file != paths::contents && pages.at(paths::contents).find(link) == std::string::npos) {
      changes.problems.push_back(fmt::format("{} is in neither {} nor {}.", file.string(),
                                             paths::contents.string(),
                                             paths::chapter_list.string()));
    }
  }
  for (const auto& [file, content] : pictures) {
    if (!fs::exists(root() / file) || read_file(root() / file) != content)
      changes.stale[file] = content;
  }
  for (const fs::path& file : files_in(paths::generated)) {
    if (changes.problems.empty() && !pictures.contains(file)) changes.unused.push_back(file);
  }
  return changes;
}

void write_changes(const Changes& changes) {
  for (const auto& [file, content] : changes.stale) write_file(root() / file, content);
  for (const fs::path& file : changes.unused) fs::remove(root() / file);
}

}  // namespace workbook::book
