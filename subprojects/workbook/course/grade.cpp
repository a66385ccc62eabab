#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "build.h"
#include "cores.h"
#include "marker.h"
#include "reports.h"
#include "terminal.h"
#include "text.h"

namespace workbook::course {
namespace {

// Gathers marks as they come. A submission's are written out and dropped as soon as it has them
// all.
class Gradebook {
 public:
  Gradebook(const Grading& grading, const std::vector<Submission>& submissions, uint32_t seed)
      : grading_(grading), submissions_(submissions), seed_(seed), rows_(submissions.size()) {}

  void enter(size_t student, size_t chapter, std::optional<Mark> mark) {
    const std::scoped_lock lock(mutex_);
    const size_t columns = grading_.chapters.size();
    Open& open = open_[student];
    open.marks.resize(columns);
    open.marks[chapter] = std::move(mark);
    if (++open.entered == columns) {
      close(student, std::move(open.marks));
      open_.erase(student);
    }
    ++entered_;
    if (!is_terminal(stderr)) return;
    if (!progress_) progress_.emplace("Grading");
    progress_->update(entered_, submissions_.size() * columns);
  }

  void complain(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    progress_.reset();
    fmt::print(stderr, "{}\n", printable(message));
    complete_ = false;
  }

  // Says whether every cell has its mark.
  bool write_table() {
    progress_.reset();
    write_file(grading_.out / "grades.csv", csv_header(grading_.chapters) + join(rows_, ""));
    return complete_;
  }

 private:
  struct Open {
    std::vector<std::optional<Mark>> marks;
    size_t entered = 0;
  };

  void close(size_t student, std::vector<std::optional<Mark>> marks) {
    const Submission& submission = submissions_[student];
    const Sheet sheet{submission.name, grading_.chapters, std::move(marks), seed_};
    write_feedback(sheet, grading_.out / "feedback" / submission.name);
    rows_[student] = csv_row(sheet);
    progress_.reset();
    fmt::print("[{}/{}] {}: {} of {} solved\n", ++closed_, submissions_.size(),
               printable(submission.name), sheet.solved(), sheet.chapters.size());
    if (!submission.problem.empty())
      fmt::print("{}\n", indent(wrap(printable(submission.problem)), 2));
    std::fflush(stdout);
  }

  const Grading& grading_;
  const std::vector<Submission>& submissions_;
  uint32_t seed_;
  std::vector<std::string> rows_;
  std::map<size_t, Open> open_;
  size_t entered_ = 0, closed_ = 0;
  bool complete_ = true;
  std::optional<ProgressLine> progress_;
  std::mutex mutex_;
};

void mention_earlier_submissions(const fs::path& out, const std::vector<Submission>& submissions) {
  size_t all = 0;
  for (const auto& file : fs::recursive_directory_iterator(out / "feedback")) {
    all += file.path().filename() == "feedback.txt";
  }
  if (all <= submissions.size()) return;
  fmt::print("The table leaves out {} graded here before. Name them too, and their marks return.\n",
             all - submissions.size());
}

}  // namespace

int grade(const Grading& grading) {
  std::vector<Submission> submissions = find_submissions(grading.folders);
  // On a second call, `class/*` takes in `--out class/marks`.
  const fs::path out = fs::weakly_canonical(fs::absolute(grading.out) / "x").parent_path();
  std::erase_if(submissions, [&](const Submission& each) { return each.folder == out; });
  if (submissions.empty()) throw Error("--out has to be a folder other than the submission.");

  const Backend backend = choose_backend(grading.backend);
  std::vector<fs::path> secrets = {out};
  for (const Submission& submission : submissions) secrets.push_back(submission.folder);
  const auto sandbox = grading.sandbox ? std::make_unique<Sandbox>(backend, secrets) : nullptr;
  if (!sandbox && fs::exists(root() / paths::solutions)) {
    fmt::print(stderr, "With no sandbox, submissions can read solutions/. A handout has none.\n");
  }
  const Ledger ledger(grading, backend);
  prepare(backend, grading.chapters);
  const Marker marker(grading, backend, ledger, sandbox.get());

  fmt::print("Grading with {}, seed {}.\n", describe(backend), ledger.seed());
  Gradebook gradebook(grading, submissions, ledger.seed());
  const size_t columns = grading.chapters.size();
  const auto grade_cell = [&](size_t cell) {
    throw_if_interrupted();
    const Submission& submission = submissions[cell / columns];
    const Chapter& chapter = *grading.chapters[cell % columns];
    std::optional<Mark> mark;
    try {
      mark = marker.mark(submission, chapter);
    } catch (const std::exception& error) {
      gradebook.complain(fmt::format("{}, {}: {}", submission.name, chapter.id, error.what()));
    }
    gradebook.enter(cell / columns, cell % columns, std::move(mark));
  };
  try {
    on_separate_cores(submissions.size() * columns, grading.jobs, grade_cell);
  } catch (const Cancelled&) {
    gradebook.complain("Interrupted. The same command carries on from here.");
    throw;
  }

  const bool complete = gradebook.write_table();
  fmt::print("\nGrades    {}\nFeedback  {}/\n", (grading.out / "grades.csv").string(),
             (grading.out / "feedback").string());
  mention_earlier_submissions(out, submissions);
  if (!complete)
    throw Error("Some cells are empty, for the reasons above. The same command tries them again.");
  return 0;
}

}  // namespace workbook::course
