#include "marker.h"

#include <fmt/format.h>

#include <algorithm>

#include "cores.h"
#include "merge.h"
#include "resemblance.h"
#include "revision.h"
#include "starter.h"
#include "text.h"

namespace workbook::course {
namespace {

constexpr size_t most_feedback_bytes = size_t{64} << 10;
constexpr size_t most_picture_bytes = size_t{1} << 20;

bool fails_to_build(const Verdict& verdict) {
  return matches(verdict.failure, "does-not-build | compiler-limit");
}

std::map<const Chapter*, Sources> starters_of(const Grading& grading) {
  std::map<const Chapter*, Sources> starters;
  for (const Chapter* chapter : grading.chapters) starters[chapter] = true_starter(*chapter);
  return starters;
}

// A starter whose symptom is that it does not build says nothing about the machine.
std::optional<Examiner::Control> control_among(const std::map<const Chapter*, Sources>& starters) {
  for (const auto& [chapter, starter] : starters) {
    if (!matches({"does-not-build"}, chapter->symptom.failure)) return {{chapter, starter}};
  }
  return {};
}

// The first lines, which say what is wrong, without a grid or a listing that follows them.
std::string in_a_line(const std::string& text) {
  auto lines = lines_of(excerpt(text.substr(0, text.find("\n\n")), 3));
  lines.resize(std::min<size_t>(lines.size(), 3));
  return as_text(replace_matches(join(lines, " "), "  +", " "));
}

// The fields that tell a kind of mistake, and not the input that showed it.
std::string mistake_in(const Verdict& verdict) {
  if (verdict.state == State::to_do) return "still shows the symptom";
  std::vector<std::string> details;
  for (const auto& [key, value] : verdict.failure.fields) {
    if (key == "pattern" || key == "call" || key == "error") details.push_back(value);
  }
  const std::string kind = replace_matches(verdict.failure.code, "-", " ");
  return details.empty() ? kind : kind + ": " + join(details, ", ");
}

Sources whole_program(const Work& work) {
  Sources all = work.sources;
  all.insert(work.missing.begin(), work.missing.end());
  for (const auto& [name, text] : work.common) all[paths::common.filename() / name] = text;
  return all;
}

std::string changes_in(const Work& work, Sources starter, const Sources& common) {
  std::string text;
  if (!work.added.empty()) text += "Added files: " + join(work.added, ", ") + "\n";
  for (const auto& [name, own] : work.common) {
    text += fmt::format(
        "{} {}\n", common.contains(name) ? "Changed:" : "Added:", (paths::common / name).string());
    if (common.contains(name)) starter[paths::common.filename() / name] = common.at(name);
  }
  return text + "Changes from the starter:\n" +
         indent(excerpt(difference(starter, whole_program(work)), 400), 2);
}

bool is_earned(const std::optional<Mark>& mark) {
  return mark && mark->status != Status::absent && mark->status != Status::cannot_check;
}

}  // namespace

Marker::Marker(const Grading& grading, Backend backend, const Ledger& ledger,
               const Sandbox* sandbox)
    : ledger_(ledger),
      sandbox_(sandbox),
      regrade_(grading.regrade),
      judging_{.backend = backend, .seed = ledger.seed(), .limits = grading.limits},
      starters_(starters_of(grading)),
      common_(read_sources(root() / paths::common)),
      examiner_(
          [this](const Chapter& chapter, const Sources& sources, Judging judging) {
            if (sandbox_ != nullptr) {
              judging.adapt = [&](Step step, Command& command) {
                sandbox_->enclose(chapter, step, command);
              };
            }
            return judge(chapter, sources, judging);
          },
          control_among(starters_), core_share) {
  for (const auto& [chapter, starter] : starters_) {
    conditions_[chapter] =
        fmt::format("{} {} {} {} {} {}", judge_revision(*chapter), fingerprint(starter),
                    describe(backend), judging_.seed, grading.limits.seconds, grading.sandbox);
  }
}

// First as it was handed in, which is what the student's own `check` saw.
Verdict Marker::verdict_on(const Chapter& chapter, const Work& work) const {
  Judging judging = judging_;
  judging.common = work.common;
  judging.common->insert(common_.begin(), common_.end());
  Sources sources = work.sources;
  for (const auto& file : work.missing) {
    if (!is_unit(file.first)) sources.insert(file);
  }
  Verdict verdict = examiner_.verdict(chapter, sources, judging);
  if (fails_to_build(verdict) && sources.size() < work.sources.size() + work.missing.size()) {
    sources.insert(work.missing.begin(), work.missing.end());
    verdict = examiner_.verdict(chapter, sources, judging);
  }
  if (verdict.solved() || verdict.state == State::cannot_check) return verdict;

  if (!work.spares.empty()) {
    throw BadSources(fmt::format(
        "The program is not solved, but {} may be the version that was meant. Keep only one.",
        join(work.spares, " or ")));
  }
  if (!fails_to_build(verdict)) return verdict;
  if (!work.strays.empty()) {
    throw BadSources(fmt::format("It does not build, but may need {}.", join(work.strays, " or ")));
  }
  std::vector<std::string> extra;
  for (const std::string& name : work.added) {
    if (is_unit(name) && sources.erase(name) > 0) extra.push_back(name);
  }
  if (!extra.empty() && !fails_to_build(examiner_.verdict(chapter, sources, judging))) {
    throw BadSources(fmt::format("It builds only without {}. Remove a spare copy from the folder.",
                                 join(extra, " and ")));
  }
  return verdict;
}

Marker::Marked Marker::without_verdict(const Chapter& chapter, Status status,
                                       const std::string& why) const {
  return {{.status = status, .seed = ledger_.seed(), .reason = in_a_line(why)},
          {fmt::format("{}: {}\n\n{}\n", chapter.id, to_string(status), indent(wrap(why), 2))}};
}

Marker::Marked Marker::with_verdict(const Chapter& chapter, const Work& work) const {
  const Verdict verdict = verdict_on(chapter, work);
  if (verdict.state == State::cannot_check) throw Error(verdict.failure.text);
  Marked marked{{.status = verdict.solved()          ? Status::solved
                           : fails_to_build(verdict) ? Status::did_not_build
                                                     : Status::wrong,
                 .checks = verdict.checks,
                 // What holds for the starter is none of the student's doing.
                 .checks_held = verdict.state == State::to_do ? 0 : verdict.checks_held,
                 .seed = ledger_.seed(),
                 .mistake = mistake_in(verdict),
                 .reason = in_a_line(verdict.failure.text)},
                {}};
  // The step after a solved chapter is the solution, which a student may not have.
  Presentation how{.next_steps = !verdict.solved()};
  if (!verdict.picture.empty() && verdict.picture.size() <= most_picture_bytes) {
    marked.feedback.picture = verdict.picture;
    how.picture_path = chapter.id + ".png";
  }
  marked.feedback.text = present(chapter, verdict, how).substr(0, most_feedback_bytes);
  return marked;
}

Mark Marker::mark(const Student& student, const Chapter& chapter,
                  const std::function<const SortedFiles&()>& files) const {
  const std::optional<Mark> earlier = ledger_.mark(student, chapter.id);
  const auto enter = [&](const Marked& marked) {
    ledger_.keep(student, chapter.id, marked.mark, marked.feedback);
    return marked.mark;
  };
  const auto let_stand = [&](const std::string& note) {
    Marked kept{earlier.value_or(Mark{}), ledger_.feedback(student, chapter.id)};
    kept.mark.note = note;
    return enter(kept);
  };
  std::optional<Work> work;
  std::string key, likeness, changes;
  Marked marked;
  try {
    work = files().work_on(chapter, starters_.at(&chapter));
    if (work) {
      const Sources all = whole_program(*work);
      key = fingerprint(conditions_.at(&chapter) + fingerprint(all) + fingerprint(work->missing) +
                        join(work->added, "\n") + join(work->spares, "\n") +
                        join(work->strays, "\n"));
      for (const auto& [name, text] : all) likeness += without_spaces(text);
      likeness = fingerprint(likeness);
      if (earlier && earlier->key == key && !regrade_) return let_stand("");
      changes = changes_in(*work, starters_.at(&chapter), common_);
      marked = with_verdict(chapter, *work);
      marked.mark.key = key;
    } else if (is_earned(earlier) && !regrade_) {
      return let_stand("not in the latest submission, so the earlier mark stands.");
    } else {
      marked = without_verdict(
          chapter, Status::absent,
          shown(chapter.folder()) + " was not handed in, or is the untouched starter.");
    }
  } catch (const BadSources& refusal) {
    marked = without_verdict(chapter, Status::cannot_check, refusal.what());
  } catch (const std::exception& error) {
    if (earlier && earlier->status == Status::solved && (!work || earlier->work == likeness)) {
      return let_stand("the earlier mark stands, as it could not be judged again. " +
                       in_a_line(error.what()));
    }
    marked = without_verdict(chapter, Status::cannot_check, error.what());
  }
  if (work) {
    marked.mark.work = likeness;
    marked.mark.added = work->added;
    for (const auto& [name, text] : work->common) {
      if (!common_.contains(name)) marked.mark.added.push_back(paths::common.filename() / name);
    }
  }
  if (!changes.empty()) marked.feedback.text += "\n" + indent(changes, 2) + "\n";
  if (earlier && earlier->status == Status::solved && marked.mark.status != Status::solved) {
    marked.mark.note = "was solved in an earlier grading, and is not now.";
  }
  return enter(marked);
}

}  // namespace workbook::course
