#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <mutex>
#include <set>

#include "build.h"
#include "class_page.h"
#include "cores.h"
#include "marker.h"
#include "reports.h"
#include "terminal.h"
#include "text.h"

namespace workbook::course {
namespace {

// Holds a submission's files from its first chapter to its last, and tells how far the class is.
class Desk {
 public:
  Desk(const std::vector<Submission>& submissions, size_t columns, const Ledger& ledger)
      : submissions_(submissions), columns_(columns), ledger_(ledger) {}

  const SortedFiles& files(size_t student) {
    std::unique_lock lock(mutex_);
    auto& files = open_[student].files;
    if (!files.valid()) files = std::async(std::launch::deferred, &Desk::open, this, student);
    const auto own = files;
    lock.unlock();
    return own.get();
  }

  void enter(size_t student, Status status) {
    const std::scoped_lock lock(mutex_);
    Open& open = open_[student];
    open.solved += status == Status::solved;
    open.unmarked += status == Status::cannot_check;
    if (++open.entered == columns_) {
      progress_.reset();
      fmt::print("[{}/{}] {}: {} of {} solved{}\n", ++closed_, submissions_.size(),
                 submissions_[student].student.name, open.solved, columns_,
                 open.unmarked > 0 ? fmt::format(", {} with no mark", open.unmarked) : "");
      std::fflush(stdout);
      open_.erase(student);
    }
    ++entered_;
    if (!is_terminal(stderr)) return;
    if (!progress_) progress_.emplace("Grading");
    progress_->update(entered_, submissions_.size() * columns_);
  }

 private:
  struct Open {
    std::shared_future<SortedFiles> files;
    size_t entered = 0, solved = 0, unmarked = 0;
  };

  SortedFiles open(size_t student) const {
    const Submission& submission = submissions_[student];
    Record record{submission.student, submission.origin};
    if (submission.late) record.notes.emplace_back("Canvas calls it late.");
    ledger_.keep(record);
    SortedFiles files(contents_of(submission));
    const auto remarks = files.remarks();
    record.notes.insert(record.notes.end(), remarks.begin(),
                        remarks.begin() + std::min<size_t>(remarks.size(), 3));
    ledger_.keep(record);
    return files;
  }

  const std::vector<Submission>& submissions_;
  size_t columns_;
  const Ledger& ledger_;
  std::map<size_t, Open> open_;
  size_t entered_ = 0, closed_ = 0;
  std::optional<ProgressLine> progress_;
  std::mutex mutex_;
};

std::vector<const Chapter*> chapters_graded_in(const Gradebook& gradebook) {
  std::vector<const Chapter*> graded;
  for (const Chapter& chapter : chapters()) {
    if (std::ranges::count(gradebook.chapter_ids(), chapter.id) > 0) graded.push_back(&chapter);
  }
  return graded.empty() ? find_chapters({}) : graded;
}

void mark_all(const Grading& grading, const std::vector<Submission>& submissions,
              const Marker& marker, const Ledger& ledger) {
  const size_t columns = grading.chapters.size();
  Desk desk(submissions, columns, ledger);
  on_separate_cores(submissions.size() * columns, grading.jobs, [&](size_t cell) {
    throw_if_interrupted();
    const size_t student = cell / columns;
    const Mark mark = marker.mark(submissions[student].student, *grading.chapters[cell % columns],
                                  [&]() -> const SortedFiles& { return desk.files(student); });
    desk.enter(student, mark.status);
  });
}

void publish(const Gradebook& gradebook, const Ledger& ledger) {
  gradebook.write_tables();
  for (const Sheet& sheet : gradebook.sheets()) write_feedback(sheet, ledger);
  write_file(ledger.folder() / "class.html", class_page(gradebook));
}

// Says whether every cell that was graded has a mark.
bool tell_the_instructor(const Gradebook& gradebook, const fs::path& out) {
  std::vector<std::string> notes, lesser;
  size_t by_hand = 0, ungraded = 0;
  for (const Sheet& sheet : gradebook.sheets()) {
    const bool unmarked = std::ranges::any_of(sheet.cells, &Cell::needs_a_mark);
    for (const std::string& note : sheet.notes) {
      (unmarked ? notes : lesser).push_back(sheet.student.name + ": " + note);
    }
    by_hand += std::ranges::count_if(sheet.cells, [](auto& cell) { return !!cell.by_hand; });
    ungraded +=
        std::ranges::any_of(sheet.cells, [](auto& cell) { return !cell.mark && !cell.by_hand; });
  }
  const bool complete = notes.empty();
  if (ungraded > 0)
    notes.push_back(fmt::format("Submissions not yet graded for every chapter: {}", ungraded));
  notes.insert(notes.end(), lesser.begin(), lesser.end());
  notes.insert(notes.end(), gradebook.notes().begin(), gradebook.notes().end());
  if (!notes.empty()) fmt::print("\nNeeds a look\n");
  for (const std::string& note : lines_of(excerpt(printable(join(notes, "\n")), 12))) {
    fmt::print("  {}\n", indent(wrap(note, 94), 4).substr(note.empty() ? 0 : 4));
  }
  fmt::print("\n");
  for (const auto& [label, name] : {std::pair{"Grades", "grades.csv"},
                                    {"Canvas", "canvas.csv"},
                                    {"Moodle", "moodle.csv"},
                                    {"Class", "class.html"},
                                    {"Feedback", "feedback/"}}) {
    if (fs::exists(out / name)) fmt::print("{:10}{}\n", label, (out / name).string());
  }
  if (by_hand > 0)
    fmt::print("{:10}{} in {}\n", "By hand", by_hand, (out / "overrides.csv").string());
  return complete;
}

}  // namespace

int grade(const Grading& asked) {
  Grading grading = asked;
  const WorkDir staging;
  Inbox inbox{
      {}, staging.path(), fs::weakly_canonical(fs::absolute(grading.out) / "x").parent_path()};
  std::ranges::transform(grading.submissions, std::back_inserter(inbox.paths), resolved);
  std::erase(inbox.paths, inbox.out);
  if (inbox.paths.empty() && (grading.regrade || !fs::exists(grading.out / "grading.toml"))) {
    throw Error("Name the submissions to grade, apart from the folder of --out.");
  }

  const Backend backend = choose_backend(grading.backend);
  std::vector<fs::path> secrets = inbox.paths;
  secrets.push_back(inbox.out);
  const bool judging = !inbox.paths.empty();
  const auto sandbox =
      grading.sandbox && judging ? std::make_unique<Sandbox>(backend, secrets) : nullptr;
  if (!grading.sandbox && fs::exists(root() / paths::solutions)) {
    fmt::print(stderr, "With no sandbox, submissions can read solutions/. A handout has none.\n");
  }
  const Ledger ledger(grading, backend);
  if (judging) {
    {
      // Edits are told from the marks that they were made to, before any of those changes.
      const Gradebook before(ledger);
      before.write_tables();
      if (grading.chapters.empty()) grading.chapters = chapters_graded_in(before);
    }
    for (const Record& record : ledger.records()) {
      if (record.student.id.empty())
        inbox.earlier[record.origin.empty() ? record.student.name : record.origin] =
            record.student.name;
    }
    const std::vector<Submission> submissions = find_submissions(inbox);
    prepare(backend, grading.chapters);
    const Marker marker(grading, backend, ledger, sandbox.get());
    fmt::print("Grading with {}, seed {}.\n", describe(backend), ledger.seed());
    try {
      mark_all(grading, submissions, marker, ledger);
    } catch (const Cancelled&) {
      fmt::print(stderr, "Interrupted. The same command carries on from here.\n");
      throw;
    }
  }
  const Gradebook gradebook(ledger);
  publish(gradebook, ledger);
  if (tell_the_instructor(gradebook, grading.out)) return 0;
  std::fflush(stdout);
  fmt::print(stderr,
             "Some cells have no mark. Mend the cause and grade again, or type the mark into "
             "grades.csv.\n");
  return exit_wrong_call;
}

}  // namespace workbook::course
