#include "ledger.h"

#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "config.h"
#include "text.h"
#include "toml_file.h"

namespace workbook::course {

// The first is what a status of a newer release reads as.
NLOHMANN_JSON_SERIALIZE_ENUM(Status, {{Status::cannot_check, to_string(Status::cannot_check)},
                                      {Status::solved, to_string(Status::solved)},
                                      {Status::wrong, to_string(Status::wrong)},
                                      {Status::absent, to_string(Status::absent)},
                                      {Status::did_not_build, to_string(Status::did_not_build)}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark, status, checks, checks_held, seed, key, work, mistake,
                                   reason, note, added)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Student, name, id, service)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Record, student, origin, notes)

namespace {

using Json = nlohmann::json;

// Of the whole output folder.
constexpr int format = 2;

std::string stored(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

// A power cut can leave a file short, and then it counts as absent.
Json read_json(const fs::path& path) {
  return Json::parse(fs::exists(path) ? read_file(path) : "", nullptr, false);
}

}  // namespace

bool write_if_changed(const fs::path& path, const std::string& content) {
  if (fs::exists(path) && read_file(path) == content) return false;
  write_file(path, content);
  return true;
}

Ledger::Ledger(const Grading& grading, Backend backend) : folder_(grading.out) {
  const fs::path settings = folder_ / "grading.toml";
  const bool known = fs::exists(settings);
  for (const char* name : {"grades.csv", "feedback", "status.csv", "points.csv", "canvas.csv",
                           "moodle.csv", "class.html"}) {
    if (known || !fs::exists(folder_ / name)) continue;
    throw Error((folder_ / name).string() + " is not from a grading. Name a new --out.");
  }
  fs::create_directories(hidden("students"));
  lock_.reset(std::fopen((folder_ / ".lock").c_str(), "ae"));
  if (!lock_ || flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0) {
    throw Error(fmt::format(
        "Cannot lock {}: {}.", folder_.string(),
        errno == EWOULDBLOCK ? "another grading is writing to it" : std::strerror(errno)));
  }

  const toml::table before = known ? read_toml(settings) : toml::table{};
  const auto seed = known ? before["seed"].value<uint32_t>() : std::random_device()();
  const int found = known ? before["format"].value_or(0) : format;
  if (!seed || found < 1 || found > format) {
    throw Error(fmt::format("{} is in no format that this workbook reads. Name a new --out.",
                            settings.string()));
  }
  seed_ = grading.seed.value_or(*seed);
  if (const toml::table* weights = before["weights"].as_table()) {
    for (const auto& [id, weight] : *weights)
      scheme_.weights[std::string(id)] = weight.value_or(1.0);
  }
  for (const auto& [id, weight] : grading.weights) scheme_.weights[id] = weight;
  scheme_.partial = grading.partial.value_or(before["partial"].value_or(false));
  if (found == 1) read_format_1(*this, *seed);

  toml::table weights;
  for (const auto& [id, weight] : scheme_.weights) weights.insert(id, weight);
  std::ostringstream text;
  text << toml::table{{"format", format},
                      {"seed", seed_},
                      {"workbook", config::version},
                      {"backend", describe(backend)},
                      {"sandbox", grading.sandbox},
                      {"time_limit_s", grading.limits.seconds},
                      {"partial", scheme_.partial},
                      {"weights", weights}}
       << "\n";
  write_if_changed(settings, text.str());
  if (found == 1) fs::remove_all(folder_ / ".marks");
}

std::vector<Record> Ledger::records() const {
  std::vector<Record> all;
  for (const auto& entry : fs::recursive_directory_iterator(hidden("students"))) {
    if (entry.path().filename() != "student.json" || entry.is_directory()) continue;
    const Json json = read_json(entry);
    if (json.is_discarded()) continue;
    Record& record = all.emplace_back(json.get<Record>());
    for (const auto& file : fs::directory_iterator(entry.path().parent_path())) {
      if (file.path().extension() != ".mark" || file.is_directory()) continue;
      const std::string id = file.path().stem();
      if (const auto kept = mark(record.student, id)) record.marks[id] = *kept;
    }
  }
  std::ranges::sort(all, {}, [](const Record& record) { return record.student.key(); });
  return all;
}

void Ledger::keep(const Record& record) const {
  write_if_changed(hidden(record.student, "student.json"), stored(record));
}

// A mark's file has a line of JSON, then the feedback and the picture, so that it is replaced
// whole.
void Ledger::keep(const Student& student, const std::string& id, const Mark& mark,
                  const Feedback& feedback) const {
  Json json = mark;
  json["sizes"] = {feedback.text.size(), feedback.picture.size()};
  write_if_changed(hidden(student, id + ".mark"), stored(json) + feedback.text + feedback.picture);
}

namespace {

std::optional<std::pair<Mark, Feedback>> read_mark(const fs::path& path) {
  if (!fs::exists(path)) return {};
  const std::string content = read_file(path);
  const size_t start = content.find('\n') + 1;
  const Json json = Json::parse(content.substr(0, start), nullptr, false);
  if (json.is_discarded()) return {};
  const size_t text_bytes = json.at("sizes").at(0), picture_bytes = json.at("sizes").at(1);
  if (content.size() != start + text_bytes + picture_bytes) return {};
  return {
      {json.get<Mark>(), {content.substr(start, text_bytes), content.substr(start + text_bytes)}}};
}

}  // namespace

std::optional<Mark> Ledger::mark(const Student& student, const std::string& id) const {
  const auto kept = read_mark(hidden(student, id + ".mark"));
  return kept ? std::optional(kept->first) : std::nullopt;
}

Feedback Ledger::feedback(const Student& student, const std::string& id) const {
  const auto kept = read_mark(hidden(student, id + ".mark"));
  return kept ? kept->second : Feedback{};
}

}  // namespace workbook::course
