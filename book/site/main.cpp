// The program behind ./workbook book.
#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "cli.h"
#include "draft.h"
#include "publish.h"

using namespace workbook;
using namespace workbook::book;

namespace {

Draft draft_into(const fs::path& folder) {
  Draft draft = make_draft();
  write_draft(draft, folder);
  for (const std::string& gap : draft.gaps) fmt::print(stderr, "Note: {}\n", gap);
  for (const std::string& problem : draft.problems) fmt::print(stderr, "{}\n", problem);
  return draft;
}

int build_site(const fs::path& out, bool strict) {
  check_destination(out);
  const WorkDir work;
  const Draft draft = draft_into(work.path());
  const Outcome built = run({.words = {"mdbook", "build", "--dest-dir", "site"},
                             .directory = work.path(),
                             .environment = {"MDBOOK_LOG=warn"}});
  if (!built.ok()) throw Error("mdBook failed:\n" + built.output);
  // It only warns of a tag that is not closed, which hides text.
  fmt::print(stderr, "{}", built.output);
  publish(work.path() / "site", out);
  const bool sound = draft.problems.empty() && built.output.empty();
  fmt::print("Wrote {}{}\n", (out / "index.html").string(), sound ? "" : ", with the faults above");
  return sound && (!strict || draft.gaps.empty()) ? 0 : 1;
}

fs::file_time_type last_edit() {
  auto last = fs::file_time_type::min();
  std::error_code vanished;
  for (const auto& file : fs::recursive_directory_iterator(root() / paths::pages)) {
    last = std::max(last, file.last_write_time(vanished));
  }
  return last;
}

// mdBook watches the draft, and this keeps the draft up to date.
void follow_edits(const std::stop_token& stop, const fs::path& folder) {
  for (auto drafted = last_edit(); !stop.stop_requested();) {
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    guarded([&] {
      if (std::exchange(drafted, last_edit()) != last_edit()) draft_into(folder);
      return 0;
    });
  }
}

int serve(int port) {
  const WorkDir work;
  draft_into(work.path());
  // mdBook would otherwise go by the checkout's, and overlook changes within the build folder.
  write_file(work.path() / ".gitignore", "");
  const std::jthread follower(follow_edits, work.path());
  fmt::print("The book is at http://127.0.0.1:{}/ until you press Ctrl-C.\n", port);
  std::fflush(stdout);
  const Outcome served =
      run({.words = {"mdbook", "serve", "--hostname", "127.0.0.1", "--port", std::to_string(port)},
           .directory = work.path(),
           .environment = {"MDBOOK_LOG=warn"}});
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
  bool strict = false;
  std::optional<Backend> backend;
  CLI::Option* out_option =
      book->add_option("--out", out, "Write a static site there")->type_name("DIR");
  book->add_option("--port", port, "Serve on this port (3000)")
      ->check(CLI::Range(1, 65535))
      ->excludes(out_option);
  book->add_flag("--strict", strict, "Also fail if a chapter or the live figures are left out")
      ->needs(out_option);
  add_backend_option(*book, backend);
  book->get_option("--backend")->description("Ignored: the book quotes the recorded GPU run");
  return run_command_line(app, argc, argv,
                          [&] { return *out_option ? build_site(out, strict) : serve(port); });
}
