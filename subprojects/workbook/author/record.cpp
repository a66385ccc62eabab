#include "record.h"

#include <fmt/format.h>
#include <png.h>

#include <cstdlib>
#include <sstream>

#include "config.h"
#include "process.h"
#include "text.h"
#include "toml_file.h"

namespace workbook {
namespace {

// The book quotes these two programs, so their output and pictures get files of their own.
bool is_quoted(const StoredProgram& program) {
  return program.role == StoredProgram::starter || program.role == StoredProgram::solution;
}

fs::path run_file(const Chapter& chapter) { return chapter.record() / "run.toml"; }

fs::path picture_file(const StoredProgram& program, const std::string& name) {
  return program.chapter->record() / (program.name + "-" + name);
}

std::string recorded(const StoredProgram& program, const char* key) {
  const fs::path path = run_file(*program.chapter);
  if (!fs::exists(path)) return "";
  return read_toml(path)["programs"][program.name][key].value_or(std::string());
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

void write_record(const std::vector<Result>& results, bool sanitized, int runs) {
  static const std::string driver =
      lines_of(run({.words = {"nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"}})
                   .output)
          .at(0);
  const Chapter& chapter = *results.at(0).program.chapter;
  fs::remove_all(chapter.record());
  toml::table programs;
  for (const auto& [program, verdict] : results) {
    programs.insert(program.name, toml::table{{"hash", program.hash()},
                                              {"verdict", to_string(verdict.state)},
                                              {"reason", excerpt(verdict.reason, 3)},
                                              {"output", verdict.output}});
    if (!is_quoted(program)) continue;
    write_file(chapter.record() / (program.name + ".txt"), verdict.output);
    for (const auto& [name, png] : verdict.pictures) write_file(picture_file(program, name), png);
    if (program.role == StoredProgram::starter) {
      write_file(chapter.record() / "verdict.txt", wrap(verdict.reason) + "\n");
    }
  }
  std::ostringstream text;
  text << toml::table{{"card", gpu().name},
                      {"driver", driver},
                      {"toolkit", config::nvcc_version},
                      {"solution_clean_under_compute_sanitizer", sanitized},
                      {"agreeing_runs", runs},
                      {"programs", programs}}
       << "\n";
  write_file(run_file(chapter), text.str());
}

bool is_recorded(const StoredProgram& program) {
  return recorded(program, "hash") == program.hash();
}

std::string difference_from_record(const Result& result) {
  const auto& [program, verdict] = result;
  const Chapter& chapter = *program.chapter;
  if (const std::string state = recorded(program, "verdict"); state != to_string(verdict.state)) {
    return fmt::format("on the GPU it was \"{}\", and here it is \"{}\"", state,
                       to_string(verdict.state));
  }
  // A wrong fix may read memory that nothing wrote, so only its verdict is sure to repeat.
  if (program.role == StoredProgram::wrong_fix) return "";
  const std::string output = recorded(program, "output");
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
