#include "pages.h"

#include <algorithm>
#include <utility>

#include "build.h"
#include "errors.h"
#include "process.h"
#include "text.h"

namespace workbook::course {

std::string without_the_fix(const std::string& page, bool answers, const std::string& name) {
  const std::vector<std::string> lines = lines_of(page);
  std::string kept = (lines.empty() ? "" : lines[0]) +
                     "\n\nThis edition leaves the fix out. Ask your instructor for it.\n\n";
  bool wanted = false, folded = false;
  for (const std::string& line : lines) {
    if (line.starts_with("## ")) {
      wanted = line.starts_with("## Questions") || (answers && line.starts_with("## Spot it"));
    }
    if (!wanted) continue;
    if (!answers && line.find("<details") != std::string::npos) {
      if (std::exchange(folded, true)) break;
      kept += "This edition leaves the answer out.\n";
    }
    if (!folded) kept += line + "\n";
    if (line.find("</details>") != std::string::npos) folded = false;
  }
  if (folded) throw Error(name + " has a <details> without its </details>.");
  return kept;
}

std::string without_links_to(const std::string& id, std::string page) {
  for (const char* folder : {"", "../", "fixes/"}) {
    const std::string target = std::string("](") + folder + id + ".md";
    for (size_t at = 0; (at = page.find(target, at)) != std::string::npos;) {
      page.erase(at, std::min(page.find(')', at), page.size()) + 1 - at);
      if (const size_t open = page.rfind('[', at - 1); open != std::string::npos)
        page.erase(open, 1);
    }
  }
  return page;
}

void trim_pages(Edition& files, const Handout& options) {
  for (const Chapter& chapter : chapters()) {
    if (std::ranges::count(options.chapters, &chapter) > 0) continue;
    files.erase(shown(chapter.page()));
    files.erase(shown(chapter.fix_page()));
    for (auto& [name, content] : files) {
      if (name.ends_with(".md")) content = without_links_to(chapter.id, std::move(content));
    }
  }
  for (auto& [name, content] : files) {
    if (fs::path(name).parent_path() == paths::fixes)
      content = without_the_fix(content, options.answers, name);
  }
}

void refresh_pages(Edition& edition) {
  build({built::book_tool});
  const WorkDir copy;
  for (const auto& [name, content] : edition) write_file(copy.path() / name, content);
  const Outcome outcome =
      run({.words = {build_dir() / built::book_tool, "book", "--refresh", "--root", copy.path()}});
  if (!outcome.ok()) throw Error(outcome.output + "Nothing was written.");
  std::erase_if(edition, [&](const auto& file) { return !fs::exists(copy.path() / file.first); });
  for (const auto& file : fs::recursive_directory_iterator(copy.path() / paths::pages)) {
    if (file.is_regular_file())
      edition[file.path().lexically_relative(copy.path())] = read_file(file);
  }
}

}  // namespace workbook::course
