#include "record.h"

#include <fmt/format.h>
#include <png.h>

#include <cstdlib>
#include <sstream>

#include "config.h"
#include "revision.h"
#include "text.h"
#include "toml_file.h"

namespace workbook {
namespace {

// The book quotes these two programs, so their pictures are kept.
bool is_quoted(const StoredProgram& program) {
  return program.role == StoredProgram::starter || program.role == StoredProgram::solution;
}

fs::path run_file(const Chapter& chapter) { return chapter.record() / "run.toml"; }

fs::path picture_file(const StoredProgram& program, const std::string& name) {
  return program.chapter->record() / (program.name + "-" + name);
}

toml::table read_run(const Chapter& chapter) {
  return fs::exists(run_file(chapter)) ? read_toml(run_file(chapter)) : toml::table{};
}

std::vector<unsigned char> pixels_of(const std::string& png) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (!png_image_begin_read_from_memory(&image, png.data(), png.size())) throw Error(image.message);
  image.format = PNG_FORMAT_RGB;
  std::vector<unsigned char> pixels(PNG_IMAGE_SIZE(image));
  if (!png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr))
    throw Error(image.message);
  return pixels;
}

// A GPU fuses multiplications with additions and has its own sine, so a coordinate can differ in
// its last bit and a pixel land on the other side of an edge.
bool look_alike(const std::string& a, const std::string& b) {
  const auto first = pixels_of(a), second = pixels_of(b);
  if (first.size() != second.size()) return false;
  size_t different = 0;
  for (size_t i = 0; i < first.size(); ++i) different += std::abs(first[i] - second[i]) > 2;
  return different * 500 <= first.size();
}

std::string without_variation(const Chapter& chapter, std::string output) {
  for (const std::string& pattern : chapter.varies) output = replace_matches(output, pattern, "*");
  return output;
}

}  // namespace

void write_record(const std::vector<Result>& results) {
  const Chapter& chapter = *results.at(0).program.chapter;
  fs::remove_all(chapter.record());
  toml::table hashes, outputs;
  toml::table run{
      {"card", gpu().name}, {"toolkit", config::nvcc_version}, {"judge", judge_revision(chapter)}};
  for (const auto& [program, verdict] : results) {
    hashes.insert(program.name, fingerprint(program.sources));
    // A wrong fix may read memory that nothing wrote, so its output need not repeat.
    if (program.role != StoredProgram::wrong_fix) outputs.insert(program.name, verdict.output);
    if (program.role == StoredProgram::starter)
      run.insert("verdict", wrap(verdict.failure.text) + "\n");
    if (!is_quoted(program)) continue;
    for (const auto& [name, png] : verdict.pictures) write_file(picture_file(program, name), png);
  }
  run.insert("programs", hashes);
  run.insert("outputs", outputs);
  std::ostringstream text;
  text << run << "\n";
  write_file(run_file(chapter), text.str());
}

bool is_recorded(const StoredProgram& program) {
  const toml::table run = read_run(*program.chapter);
  return run["programs"][program.name] == fingerprint(program.sources) &&
         run["judge"] == judge_revision(*program.chapter);
}

std::string difference_from_record(const Result& result) {
  const auto& [program, verdict] = result;
  const Chapter& chapter = *program.chapter;
  const toml::table run = read_run(chapter);
  // What main() does depends on the program alone, so a newer judge is held to an older record.
  if (run["programs"][program.name] != fingerprint(program.sources) ||
      !run["outputs"][program.name])
    return "";
  const std::string output = run["outputs"][program.name].value_or("");
  if (without_variation(chapter, output) != without_variation(chapter, verdict.output)) {
    return fmt::format("on the GPU it printed\n{}\nand here it prints\n{}", indent(output, 4),
                       indent(verdict.output, 4));
  }
  if (!is_quoted(program)) return "";
  for (const auto& [name, png] : verdict.pictures) {
    if (!look_alike(png, read_file(picture_file(program, name)))) {
      return fmt::format("{} is not the picture that the GPU drew", name);
    }
  }
  return "";
}

}  // namespace workbook
