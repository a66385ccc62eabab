// The book, without leaving the terminal.
#include <fmt/format.h>

#include "commands.h"
#include "errors.h"
#include "plain_page.h"
#include "terminal.h"

namespace workbook {

void read_in_terminal(const fs::path& page) {
  const std::string text = plain_page(read_file(page), wants_colour());
  if (!is_terminal(stdout)) return fmt::print("{}", text);
  const WorkDir folder;
  write_file(folder.path() / "page", text);
  run_attached(
      {.words = {"sh", "-c", R"(LESS="-R $LESS" ${PAGER:-$(command -v less || echo more)} <"$0")",
                 folder.path() / "page"}});
}

std::string read_in_browser(const fs::path& page) {
  const fs::path site = build_dir() / "site";
  const fs::path file =
      site / page.lexically_relative(root() / paths::pages).replace_extension("html");
  if (run_attached({.words = {root() / "workbook", "book", "--no-editor", "--out", site}}) > 1)
    return "The book could not be built. ./workbook book says why.\n";
  // The browser outlives this command, and keeps off its terminal.
  run_attached(
      {.words = {"sh", "-c", R"(setsid -f ${BROWSER:-xdg-open} "$0" >/dev/null 2>&1)", file}});
  return fmt::format("If no browser opens, the page is {}\n", file.string());
}

int read_command(const Options& options) {
  const Chapter& chapter = named_or_current(options.chapter, options.backend);
  const fs::path page = options.fix ? chapter.fix_page() : chapter.page();
  if (!fs::exists(page)) throw Error(shown(page) + " is missing.");
  if (options.browser) {
    fmt::print("{}", read_in_browser(page));
  } else {
    read_in_terminal(page);
  }
  return 0;
}

}  // namespace workbook
