// The program behind ./workbook book.
#include <fmt/format.h>

#include "cli.h"
#include "editor.h"
#include "publish.h"
#include "refresh.h"
#include "text.h"
#include "webassembly.h"

using namespace workbook;
using namespace workbook::book;

namespace {

// Returns whether the pages are sound. When strict, it writes nothing.
bool refresh(bool strict) {
  Changes changes = find_changes();
  std::vector<fs::path> files = changes.unused;
  for (const auto& [file, content] : changes.stale) files.push_back(file);
  if (strict) {
    for (const fs::path& file : files)
      changes.problems.push_back(file.string() + " is stale. Run ./workbook book --refresh.");
  } else if (!files.empty()) {
    write_changes(changes);
    fmt::print("Refreshed {} file{} in book/src.\n", files.size(), files.size() == 1 ? "" : "s");
  }
  for (const std::string& problem : changes.problems) fmt::print(stderr, "{}\n", problem);
  return changes.problems.empty();
}

// The live figures and the editor. Returns whether all that is wanted is there.
bool compile_for_browser(bool wants_editor) {
  remove_editor();
  const std::string editor = wants_editor ? build_editor() : "";
  const auto script = live_module_script();
  write_file(root() / paths::live_module, script.value_or("") + editor);
  if (!script) {
    fmt::print(stderr,
               "Note: The playground and the other live figures are stills. To move, they need "
               "clang++ and wasm-ld, from the packages clang and lld (clangxx and lld on "
               "conda-forge).\n");
  }
  return script && (!editor.empty() || !wants_editor);
}

Outcome mdbook(const std::string& command, const WorkDir& site, const Arguments& options = {}) {
  Command mdbook{.words = {"mdbook", command, "--dest-dir", site.path()},
                 .directory = root() / paths::book,
                 .environment = {"MDBOOK_LOG=warn"}};
  mdbook.words.insert(mdbook.words.end(), options.begin(), options.end());
  return run(mdbook);
}

int build_site(const fs::path& out, bool strict, bool editor) {
  check_destination(out);
  const bool fresh = refresh(strict), whole = compile_for_browser(editor);
  const WorkDir site;
  const Outcome built = mdbook("build", site);
  if (!built.ok()) throw Error("mdBook failed:\n" + built.output);
  // It only warns of a tag that is not closed, which hides text.
  fmt::print(stderr, "{}", built.output);
  publish(site.path(), out);
  const bool sound = fresh && built.output.empty();
  fmt::print("Wrote {}{}\n", (out / "index.html").string(), sound ? "" : ", with the faults above");
  return sound && (whole || !strict) ? 0 : 1;
}

int serve(int port, bool editor) {
  refresh(false);
  compile_for_browser(editor);
  fmt::print("The book is at http://127.0.0.1:{}/ until you press Ctrl-C.\n", port);
  std::fflush(stdout);
  const Outcome served =
      mdbook("serve", WorkDir(), {"--hostname", "127.0.0.1", "--port", std::to_string(port)});
  throw Error(fmt::format("mdBook stopped. If port {} is taken, choose another with --port.\n{}",
                          port, served.output));
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("The book.", "./workbook");
  app.require_subcommand(1);
  CLI::App* book = app.add_subcommand("book", "Serve the book on this machine, or write it out");
  std::string out;
  int port = 3000;
  bool strict = false, only_refresh = false, no_editor = false;
  std::optional<Backend> backend;
  CLI::Option* out_option =
      book->add_option("--out", out, "Write a static site there")->type_name("DIR");
  CLI::Option* port_option = book->add_option("--port", port, "Serve on this port (3000)")
                                 ->check(CLI::Range(1, 65535))
                                 ->excludes(out_option);
  book->add_flag("--refresh", only_refresh, "Only bring the pages' generated parts up to date")
      ->excludes(out_option, port_option);
  book->add_flag("--strict", strict,
                 "Fail if a page is stale, or the live figures or the editor are left out")
      ->needs(out_option);
  book->add_flag("--no-editor", no_editor, "Leave out the editor, which takes minutes to build");
  // For `handout`, whose edition has other chapters and hints.
  book->add_option_function<std::string>("--root", use_root)->group("");
  add_backend_option(*book, backend);
  book->get_option("--backend")->description("Ignored: the book quotes the recorded GPU run");
  return run_command_line(app, argc, argv, [&] {
    if (only_refresh) return refresh(false) ? 0 : 1;
    return *out_option ? build_site(out, strict, !no_editor) : serve(port, !no_editor);
  });
}
