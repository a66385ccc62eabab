// The one place that knows how the repository and its build folder are laid out.
#pragma once

#include <filesystem>
#include <string>

namespace workbook {

namespace fs = std::filesystem;

const fs::path& root();
void use_root(const std::string& copy);  // before anything is read
const fs::path& build_dir();

}  // namespace workbook

// Within any copy of the workbook.
namespace workbook::paths {

inline const fs::path chapters = "chapters", common = chapters / "common";
inline const fs::path solutions = "solutions", backups = "backups", build_lock = ".build.lock";
inline const fs::path checks = "checks", chapter_list = checks / "chapters.txt";
inline const fs::path harness = checks / "harness", speed = checks / "speed";
inline const fs::path peers = speed / "peers", benchmark_run = speed / "run.json";
inline const fs::path call_table = harness / "calls.txt";
inline const fs::path book = "book", pages = book / "src", figures = pages / "figures";
inline const fs::path contents = pages / "SUMMARY.md", book_settings = book / "book.toml";
inline const fs::path fixes = pages / "fixes", generated = pages / "generated";
inline const fs::path live_module = book / "theme/live-module.js";  // built, and not committed
inline const fs::path packed_lab[] = {pages / "lab", pages / "offline.js"};  // likewise
inline const fs::path lab = book / "lab";
inline const fs::path tables = book / "tables", live = book / "live", site = book / "site";
inline const fs::path program = "subprojects/workbook", judge = program / "judge";
inline const fs::path services = program / "course/services";
inline const fs::path chapter_template = program / "author/template";
inline const fs::path new_program = program / "learner/program.cu";
inline const fs::path texsim = "subprojects/texsim", texsim_headers = texsim / "include";
inline const fs::path texsim_driver = texsim / "driver";

inline fs::path starter(const std::string& id) { return checks / id / "starter"; }
inline fs::path record(const std::string& id) { return checks / id / "record"; }
inline fs::path record_in_0_1(const std::string& id) { return checks / "record" / id; }
// A student edition's own copy of chapters/NAME as it was handed out. See starter.h.
inline fs::path seal(const std::string& name) { return checks / "sealed" / (name + ".bin"); }

// A speed chapter's part of the benchmark. Its rivals give the fix away.
inline fs::path timed(const std::string& id) { return checks / id / "speed/timed.cpp"; }
inline fs::path cases(const std::string& id) { return checks / id / "speed/cases.json"; }
inline fs::path rivals(const std::string& id) { return checks / id / "speed/rivals.json"; }

// What every verdict comes from, besides its chapter's own checks.
inline const fs::path judged_by[] = {common,        harness,        speed / "shared", judge,
                                     texsim_driver, texsim_headers, texsim / "src"};

// What only those who write the book use.
inline const fs::path for_authors[] = {book / "eslint.config.js",
                                       book / "examples",
                                       book / "measured",
                                       book / "package-lock.json",
                                       book / "package.json",
                                       book / "tsconfig.json",
                                       peers};

// What a copy needs, besides its chapters, to build, to check and to show its book.
inline const fs::path shared_parts[] = {".clang-format",
                                        ".gitattributes",
                                        ".github/workflows/mark.yml",
                                        ".gitignore",
                                        "CHANGELOG.md",
                                        "LICENSE",
                                        "README.md",
                                        "environment.yml",
                                        "meson.build",
                                        "meson_options.txt",
                                        "subprojects/doctest.wrap",
                                        "subprojects/packagefiles",
                                        "workbook",
                                        book,
                                        chapters / "compile_flags.txt",
                                        checks / "meson.build",
                                        common,
                                        harness,
                                        program,
                                        speed,
                                        texsim};

}  // namespace workbook::paths

// Within the build folder. `backend` is "cpu" or "gpu".
namespace workbook::built {

inline const fs::path runner = paths::program / "learner/workbook-runner";
inline const fs::path author_tool = paths::program / "author/workbook-author";
inline const fs::path course_tool = paths::program / "course/workbook-course";
inline const fs::path book_tool = paths::site / "workbook-book";
inline const fs::path bench_tool = paths::speed / "workbook-bench";
inline const fs::path lab_compiler = "lab/emscripten/bin/embuilder",
                      lab_release = "lab/release.json";
inline const fs::path texsimcc = paths::texsim / "texsimcc";
inline const fs::path wrap_options = paths::harness / "wrap.options";

inline fs::path harness(const std::string& backend) {
  return paths::harness / ("libharness-" + backend + ".so");
}
inline fs::path check(const std::string& id, const std::string& backend) {
  return paths::checks / ("libcheck-" + id + "-" + backend + ".so");
}
inline fs::path timer(const std::string& id, const std::string& backend) {
  return paths::speed / ("libtimer-" + id + "-" + backend + ".so");
}
inline fs::path auditor(const std::string& id, const std::string& backend) {
  return paths::checks / ("audit-" + id + "-" + backend);
}
// See checks/harness/exports.sh.
inline fs::path exports(const std::string& id, const std::string& backend) {
  return check(id, backend) += ".exports";
}

}  // namespace workbook::built
