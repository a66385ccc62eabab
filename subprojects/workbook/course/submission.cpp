#include "submission.h"

#include <algorithm>
#include <set>

#include "chapter.h"
#include "sources.h"
#include "text.h"

namespace workbook::course {
namespace {

std::string first_part(const Item& item) { return item.name.substr(0, item.name.find('/')); }

std::vector<Item> entries_of(const fs::path& folder) {
  std::vector<Item> items;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    items.push_back({entry.path().filename(), entry.path()});
  }
  return items;
}

// Without litter, and without a folder that holds all the rest, as unpacking and packing again
// makes.
std::vector<Item> unwrapped(std::vector<Item> items) {
  std::erase_if(items, [](const Item& item) { return is_litter(first_part(item)); });
  if (items.empty() || parse_service_name(first_part(items[0]))) return items;
  const std::string wrapper = first_part(items[0]) + "/";
  if (std::ranges::all_of(items,
                          [&](const Item& item) { return item.name.starts_with(wrapper); })) {
    for (Item& item : items) item.name.erase(0, wrapper.size());
    std::erase_if(items, [](const Item& item) { return is_litter(first_part(item)); });
  }
  return items;
}

// One name in Canvas's style may be chance, as in a student's own lab_1_2_final.zip.
bool is_a_class(const fs::path& path, const std::vector<Item>& items) {
  std::set<std::string> students;
  for (const Item& item : items) {
    if (first_part(item) == paths::chapters) return false;
    const auto named = parse_service_name(first_part(item));
    if (named && named->student.service == "moodle") return true;
    if (named) students.insert(named->student.name);
  }
  const bool download = contains_match(lower_case(path.filename()), "submissions|inbox");
  return students.size() > (download ? 0 : 1);
}

// The students' files, if it is a service's download, packed or not.
std::vector<Item> class_in(const fs::path& path, const fs::path& staging) {
  if (fs::is_symlink(path) || parse_service_name(path.filename())) return {};
  std::vector<Item> items;
  if (fs::is_directory(path)) {
    items = unwrapped(entries_of(path));
  } else if (fs::is_regular_file(path) && is_archive(path.filename())) {
    constexpr Allowance whole_class{.most_entries = 200'000, .most_bytes = size_t{16} << 30};
    const Item archive{path.filename(), path};
    try {
      Allowance listing = whole_class, unpacking = whole_class;
      if (!is_a_class(path, unwrapped(unpack(archive, {}, listing)))) return {};
      fs::create_directories(staging);
      items = unwrapped(unpack(archive, staging, unpacking));
    } catch (const BadSources&) {
      return {};  // It gets a row of its own, which gives the reason.
    }
  }
  return is_a_class(path, items) ? items : std::vector<Item>{};
}

// ann.zip and ann.cu are ann's, and so are ann/chapters and ann/halo.cu.
fs::path owner_of(const fs::path& path) {
  const fs::path name = path.filename();
  const std::string stem = is_source(name) ? name.stem().string() : without_archive_suffix(name);
  const bool says_no_more =
      lower_case(stem) == paths::chapters ||
      std::ranges::any_of(chapters(), [&](const Chapter& chapter) {
        return stem == chapter.id || fs::is_regular_file(chapter.starter() / plain_name(name));
      });
  if (says_no_more && path.parent_path().has_relative_path()) return owner_of(path.parent_path());
  return path.parent_path() / stem;
}

std::string last_parts(const fs::path& origin, size_t parts) {
  const fs::path path = origin.relative_path();
  std::vector<std::string> all(path.begin(), path.end());
  all.erase(all.begin(), all.end() - std::min(parts, all.size()));
  return as_text(join(all, "/"));
}

// Folders of one name, such as ann/hw1 and bo/hw1, take their parents' names too. But late/ann,
// after inbox/ann was graded, is ann once more.
std::string name_for(const fs::path& origin, const std::set<fs::path>& origins,
                     const Inbox& inbox) {
  if (inbox.earlier.contains(origin)) return inbox.earlier.at(origin);
  for (size_t parts = 1;; ++parts) {
    std::string name = last_parts(origin, parts);
    const auto is_namesake = [&](const fs::path& other) {
      return other != origin && other.filename() == origin.filename() &&
             last_parts(other, parts) == name;
    };
    const auto was_someone_else = [&](const auto& earlier) {
      return earlier.second.ends_with("/" + name) ||
             (earlier.second == name &&
              contains_match(lower_case(name),
                             "^(hw|homework|lab|week|assignment|submission|src|code|.*workbook)"
                             "[-_ 0-9]*$"));
    };
    if (name == last_parts(origin, SIZE_MAX) ||
        (std::ranges::none_of(origins, is_namesake) &&
         std::ranges::none_of(inbox.earlier, was_someone_else))) {
      return name;
    }
  }
}

}  // namespace

bool is_litter(const std::string& name) {
  return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" ||
         name == "Thumbs.db" || name == "desktop.ini" || name.ends_with(":Zone.Identifier");
}

fs::path resolved(const std::string& typed) {
  const fs::path path = replace_matches(typed, "/+$", "");
  if (!fs::exists(fs::symlink_status(path))) {
    throw Error("There is no folder or file \"" + typed + "\".");
  }
  return fs::is_symlink(path) ? fs::canonical(fs::absolute(path).parent_path()) / path.filename()
                              : fs::canonical(path);
}

std::vector<Submission> find_submissions(const Inbox& inbox) {
  std::map<std::string, Submission> found;
  std::map<fs::path, std::vector<Item>> by_origin;
  const auto add = [&](const fs::path& parent, const Item& item) {
    if (!inbox.out.empty() && item.path == inbox.out) return;
    const auto named = parse_service_name(first_part(item));
    if (!named) return by_origin[owner_of(parent / first_part(item))].push_back(item);
    Submission& submission =
        found.try_emplace(named->student.key(), Submission{named->student}).first->second;
    submission.items.push_back(item);
    submission.late |= named->late;
  };
  size_t downloads = 0;
  for (const fs::path& path : std::set(inbox.paths.begin(), inbox.paths.end())) {
    const auto items = class_in(path, inbox.staging / std::to_string(downloads++));
    if (items.empty()) add(path.parent_path(), {path.filename(), path});
    for (const Item& item : items) add(path, item);
  }

  std::set<fs::path> origins;
  for (const auto& [origin, items] : by_origin) origins.insert(origin);
  for (const auto& [origin, items] : by_origin) {
    const std::string name = name_for(origin, origins, inbox);
    auto& own = found.try_emplace(name, Submission{{name}, origin}).first->second.items;
    own.insert(own.end(), items.begin(), items.end());
  }
  std::vector<Submission> submissions;
  submissions.reserve(found.size());
  for (auto& [key, submission] : found) submissions.push_back(std::move(submission));
  return submissions;
}

}  // namespace workbook::course
