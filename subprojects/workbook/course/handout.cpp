#include <fmt/format.h>

#include "commands.h"
#include "edition.h"
#include "errors.h"

namespace workbook::course {

int handout(const std::vector<const Chapter*>& chosen, const fs::path& out) {
  // A .git may stay, so that the next edition is a commit that students can pull.
  if (fs::exists(out)) {
    for (const auto& entry : fs::directory_iterator(out)) {
      if (entry.path().filename() == ".git") continue;
      throw Error(out.string() +
                  " is not empty, and nothing in it was touched. Name a new folder.");
    }
  }
  for (const auto& [name, content] : student_edition(chosen)) {
    write_file(out / name, content);
    if (content.starts_with("#!")) {
      fs::permissions(out / name,
                      fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
    }
  }
  fmt::print("{} is a student edition of {} chapter{}. Students start with ./workbook there.\n",
             out.string(), chosen.size(), chosen.size() == 1 ? "" : "s");
  return 0;
}

}  // namespace workbook::course
