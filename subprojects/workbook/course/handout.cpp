#include <fmt/format.h>

#include "edition.h"
#include "errors.h"
#include "packing.h"
#include "text.h"

namespace workbook::course {
namespace {

void refuse_to_overwrite(const fs::path& out, bool packed) {
  if (!fs::exists(out)) return;
  if (packed || !fs::is_directory(out)) {
    throw Error(out.string() + " exists, and was not touched. Give --out a new name.");
  }
  // A .git may stay, so that the next edition is a commit that students can pull.
  for (const auto& entry : fs::directory_iterator(out)) {
    if (entry.path().filename() == ".git") continue;
    throw Error(out.string() + " is not empty, and nothing in it was touched. Name a new folder.");
  }
}

void write_folder(const fs::path& out, const Edition& edition) {
  for (const auto& [name, content] : edition) {
    write_file(out / name, content);
    if (content.starts_with("#!")) {
      fs::permissions(out / name,
                      fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
    }
  }
}

}  // namespace

int handout(const Handout& options) {
  const bool named_zip = options.out.extension() == ".zip",
             packed = named_zip || options.autograder;
  const fs::path out = packed && !named_zip ? options.out / "autograder.zip" : options.out;
  refuse_to_overwrite(out, packed);
  std::vector<std::string> left_out;
  Edition edition = student_edition(options, left_out);
  if (options.autograder) {
    edition["setup.sh"] = edition.at(paths::services / "setup.sh");
    edition["run_autograder"] = replace_matches(edition.at(paths::services / "run_autograder"),
                                                "--jobs 1", "--jobs 1" + options.grade_options);
  }
  packed ? write_zip(out, edition) : write_folder(out, edition);

  if (!left_out.empty()) {
    fmt::print("Left out, as no page or program of this edition names them:\n{}\n",
               indent(wrap(excerpt(printable(join(left_out, "\n")), 40)), 2));
  }
  const size_t count = options.chapters.size();
  fmt::print(
      "{} is {} of {} chapter{}. {}\n", out.string(),
      options.autograder ? "an autograder" : "a student edition", count, count == 1 ? "" : "s",
      options.autograder ? "Upload it to Gradescope." : "Students start with ./workbook there.");
  return 0;
}

}  // namespace workbook::course
