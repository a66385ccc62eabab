#include "mdbook.h"

#include <fmt/format.h>

#include "errors.h"
#include "process.h"
#include "text.h"

namespace workbook::book {
namespace {

bool suits(const fs::path& mdbook) {
  return fs::exists(mdbook) &&
         run({.words = {mdbook, "--version"}}).output.starts_with("mdbook v0.5.");
}

}  // namespace

fs::path find_mdbook() {
  if (const auto on_path = find_program("mdbook"); on_path && suits(*on_path)) return *on_path;
  const fs::path prefix = build_dir() / "mdbook";
  fs::path own = prefix / "bin" / "mdbook";
  if (suits(own)) return own;

  std::string failure;
  for (const char* name : {"micromamba", "mamba", "conda"}) {
    const auto installer = find_program(name);
    if (!installer) continue;
    fmt::print(stderr, "Installing mdBook from conda-forge into {}...\n", shown(prefix));
    const Outcome outcome =
        run({.words = {*installer, "create", "--yes", "--quiet", "--prefix", prefix,
                       "--override-channels", "--channel", "conda-forge", "mdbook=0.5"}});
    if (suits(own)) return own;
    failure = fmt::format("{} failed:\n{}\n", name, indent(excerpt(outcome.output, 10), 2));
    break;
  }
  throw Error(failure +
              "The book needs mdBook 0.5 on PATH.\n"
              "  With conda:  conda install --channel conda-forge mdbook=0.5\n"
              "  With Rust:   cargo install mdbook --version '^0.5'\n"
              "  Otherwise:   unpack a release from https://github.com/rust-lang/mdBook/releases");
}

}  // namespace workbook::book
