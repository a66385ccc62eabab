#include "contents.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sources.h"

namespace workbook::course {
namespace {

constexpr int most_nested_archives = 3, most_nested_folders = 32;
constexpr size_t most_text_bytes = size_t{32} << 20;

// A copy of the workbook has programs in several places besides chapters/. A student who hands in
// less than a copy may well call their folder "solutions".
bool is_not_the_students(const std::string& name, bool beside_chapters) {
  static const std::set<fs::path> always = {paths::backups, paths::checks, "node_modules",
                                            *paths::program.begin()};
  return always.contains(name) || name == "build" ||
         (beside_chapters && (name == paths::solutions || name == paths::book ||
                              name.starts_with("build") || name.starts_with("cmake-build")));
}

class Reader {
 public:
  Contents contents;

  // The first `own_parts` of a name are the submission's own, and may be anything.
  void add_all(const std::vector<Item>& items, const std::string& prefix, int archives,
               size_t own_parts = 0) {
    std::set<fs::path> copies;
    for (const Item& item : items) {
      fs::path above;
      for (const fs::path& part : fs::path(item.name)) {
        if (lower_case(part) == paths::chapters) copies.insert(above);
        above /= part;
      }
    }
    for (Item item : items) {
      fs::path above;
      size_t depth = 0;
      const bool wanted = std::ranges::all_of(fs::path(item.name), [&](const fs::path& part) {
        const bool beside_chapters = copies.contains(above);
        above /= part;
        if (depth++ < own_parts) return true;
        if (!is_not_the_students(part, beside_chapters)) return !is_litter(part);
        contents[prefix + above.string()];
        return false;
      });
      item.name.insert(0, prefix);
      if (wanted) add(item, archives);
    }
  }

 private:
  void add(const Item& item, int archives) {
    if (std::ranges::count(item.name, '/') > most_nested_folders) {
      throw BadSources(fmt::format("It has folders more than {} deep.", most_nested_folders));
    }
    const std::string leaf = fs::path(item.name).filename();
    File file{.is_source = is_source(plain_name(leaf))};
    const auto refuse = [&](const std::string& why) {
      file.problem = fmt::format("{} {}.", item.name, why);
    };
    const fs::file_status kind = fs::symlink_status(item.path);
    if (!item.problem.empty()) {
      refuse(item.problem);
    } else if (fs::is_symlink(kind)) {
      refuse(is_a_link);
    } else if (fs::is_directory(kind)) {
      std::vector<Item> items;
      for (const auto& entry : fs::directory_iterator(item.path)) {
        allowance_.spend(1, 0);
        items.push_back({entry.path().filename(), entry.path()});
      }
      return add_all(items, item.name + "/", archives);
    } else if (!file.is_source && !is_archive(leaf)) {
      // Its name is enough.
    } else if (!fs::is_regular_file(kind)) {
      refuse("is not an ordinary file");
    } else if (file.is_source && fs::file_size(item.path) > most_source_bytes) {
      refuse(is_too_large);
    } else if (!file.is_source && archives == most_nested_archives) {
      refuse(fmt::format("lies within the limit of {} other archives", archives));
    } else {
      std::optional<std::vector<Item>> inner;
      try {
        if (file.is_source) file.text = source_text(item.name, read_file(item.path));
        if (!file.is_source) inner = unpack(item, staging(), allowance_);
      } catch (const BadSources& refusal) {
        allowance_.spend(0, 0);  // A limit ends the whole submission.
        file.problem = refusal.what();
      }
      if (inner) return add_all(*inner, item.name + "/", archives + 1);
    }
    text_bytes_ += file.text.size();
    if (text_bytes_ > most_text_bytes) {
      throw BadSources(fmt::format("It has more than {} MiB of source.", most_text_bytes >> 20));
    }
    if (contents.try_emplace(item.name, file).first->second == file) return;
    refuse("is there twice, and the two differ");
    contents[item.name] = file;
  }

  const fs::path& staging() { return (staging_ ? *staging_ : staging_.emplace()).path(); }

  Allowance allowance_;
  size_t text_bytes_ = 0;
  std::optional<WorkDir> staging_;
};

}  // namespace

Contents contents_of(const Submission& submission) {
  Reader reader;
  reader.add_all(submission.items, "", 0, 1);
  return std::move(reader.contents);
}

}  // namespace workbook::course
