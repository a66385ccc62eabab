#include "ledger.h"

#include <fmt/format.h>
#include <sys/file.h>

#include <cstring>
#include <random>
#include <sstream>

#include "config.h"
#include "toml_file.h"

namespace workbook::course {
namespace {

// Of the whole output folder: grades.csv, grading.toml and the kept marks.
constexpr int format = 1;

uint32_t recorded_seed(const fs::path& path) {
  const toml::table record = read_toml(path);
  const auto seed = record["seed"].value<uint32_t>();
  if (record["format"].value<int>() == format && seed) return *seed;
  throw Error(fmt::format("{} is not in format {}, which this workbook reads. Name a new --out.",
                          path.string(), format));
}

fs::path mark_file(const fs::path& folder, const Submission& submission, const Chapter& chapter) {
  return folder / ".marks" / submission.name / (chapter.id + ".mark");
}

}  // namespace

Ledger::Ledger(const Grading& grading, Backend backend) : folder_(grading.out) {
  const fs::path record = folder_ / "grading.toml";
  for (const char* name : {"grades.csv", "feedback"}) {
    if (fs::exists(record) || !fs::exists(folder_ / name)) continue;
    throw Error((folder_ / name).string() + " is not from a grading. Name a new --out.");
  }
  fs::create_directories(folder_ / ".marks");
  lock_.reset(std::fopen((folder_ / ".lock").c_str(), "ae"));
  if (!lock_ || flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0) {
    throw Error(fmt::format(
        "Cannot lock {}: {}.", folder_.string(),
        errno == EWOULDBLOCK ? "another grading is writing to it" : std::strerror(errno)));
  }
  seed_ =
      grading.seed.value_or(fs::exists(record) ? recorded_seed(record) : std::random_device()());
  std::ostringstream text;
  text << toml::table{{"format", format},
                      {"seed", seed_},
                      {"workbook", config::version},
                      {"backend", describe(backend)},
                      {"sandbox", grading.sandbox},
                      {"time_limit_s", grading.limits.seconds}}
       << "\n";
  write_file(record, text.str());
}

// A line of key, mark and two sizes, then the feedback and the picture.
void Ledger::keep(const Submission& submission, const Chapter& chapter, const std::string& key,
                  const Mark& mark) const {
  write_file(
      mark_file(folder_, submission, chapter),
      fmt::format("{} {:d} {} {}\n", key, mark.solved, mark.feedback.size(), mark.picture.size()) +
          mark.feedback + mark.picture);
}

std::optional<Mark> Ledger::find(const Submission& submission, const Chapter& chapter,
                                 const std::string& key) const {
  const fs::path path = mark_file(folder_, submission, chapter);
  if (!fs::exists(path)) return {};
  const std::string content = read_file(path);
  const std::string body = content.substr(content.find('\n') + 1);
  std::string kept_key;
  bool solved = false;
  size_t feedback_bytes = 0, picture_bytes = 0;
  std::istringstream(content) >> kept_key >> solved >> feedback_bytes >> picture_bytes;
  // A power cut can leave a file short.
  const bool whole = feedback_bytes > 0 && body.size() == feedback_bytes + picture_bytes;
  if (kept_key != key || !whole) return {};
  return Mark{solved, body.substr(0, feedback_bytes), body.substr(feedback_bytes)};
}

}  // namespace workbook::course
