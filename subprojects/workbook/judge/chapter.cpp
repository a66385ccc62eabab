#include "chapter.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "errors.h"
#include "text.h"
#include "toml_file.h"

namespace workbook {
namespace {

Chapter load(const std::string& id) {
  Chapter chapter;
  chapter.id = id;
  const fs::path path = chapter.facts();
  const toml::table facts = read_toml(path);
  const auto text = [&](const char* key) {
    const auto value = facts.at_path(key).value<std::string>();
    if (!value) throw Error(fmt::format("{} needs a text for `{}`.", shown(path), key));
    return *value;
  };
  const auto texts = [&](const char* key) {
    std::vector<std::string> values;
    if (const toml::array* array = facts.at_path(key).as_array()) {
      for (const toml::node& value : *array) values.push_back(value.value_or(std::string()));
    }
    return values;
  };
  chapter.title = text("title");
  chapter.topic = facts["topic"].value_or("");
  chapter.part = text("part");
  chapter.objective = text("objective");
  chapter.task = text("task");
  chapter.minutes = facts["minutes"].value_or(0);
  chapter.timed = facts["timed"].value_or(false);
  chapter.staged = facts["staged"].value_or(false);
  chapter.routes = texts("routes");
  if (const toml::array* numbers = facts["after"].as_array()) {
    for (const toml::node& number : *numbers) chapter.after.push_back(number.value_or(0));
  }
  chapter.own_unit = facts["own_unit"].value_or("");
  chapter.shared_declarations = facts["shared_declarations"].value_or(false);
  chapter.hints = texts("hints");
  chapter.varies = texts("varies");
  chapter.symptom = {text("symptom.summary"), texts("symptom.seen_as"), texts("symptom.output"),
                     text("symptom.failure"), texts("symptom.findings")};
  if (facts.contains("probe"))
    chapter.probe = {text("probe.file"), text("probe.type"), text("probe.code"),
                     facts["probe"]["on_gpu"].value_or(false)};
  if (chapter.minutes <= 0 || chapter.hints.size() > 3) {
    throw Error(shown(path) + " needs `minutes` and at most three `hints`.");
  }
  return chapter;
}

}  // namespace

const std::vector<Chapter>& chapters() {
  static const std::vector<Chapter> all = [] {
    std::vector<Chapter> list;
    std::istringstream ids(read_file(root() / paths::chapter_list));
    for (std::string id; ids >> id;) list.push_back(load(id));
    std::ranges::sort(list, {}, &Chapter::id);
    return list;
  }();
  return all;
}

std::map<std::string, std::vector<const Chapter*>> routes() {
  std::map<std::string, std::vector<const Chapter*>> all;
  for (const Chapter& chapter : chapters()) {
    for (const std::string& route : chapter.routes) all[route].push_back(&chapter);
  }
  return all;
}

std::vector<const Chapter*> on_route(const std::string& name) {
  if (name.empty()) return find_chapters({});
  const auto all = routes();
  if (all.contains(name)) return all.at(name);
  throw Error(fmt::format("There is no route \"{}\". ./workbook list shows them.", name));
}

const Chapter& find_chapter(const std::string& typed) {
  const std::string name = fs::is_directory(typed) && contains_match(typed, "[./]")
                               ? fs::canonical(typed).filename().string()
                               : replace_matches(replace_matches(typed, "/+$", ""), "^.*/", "");
  std::vector<std::string> spellings;
  for (const Chapter& chapter : chapters()) {
    if (name == chapter.id || name == chapter.name() || name == chapter.id.substr(0, 2) ||
        name == std::to_string(chapter.number())) {
      return chapter;
    }
    spellings.insert(spellings.end(), {chapter.name(), chapter.id});
  }
  const std::string suggestion = contains_match(name, "^[0-9]*$") ? "" : closest(name, spellings);
  throw Error(fmt::format("There is no chapter \"{}\". {}", typed,
                          suggestion.empty()
                              ? fmt::format("They run from {} to {}; ./workbook list shows them.",
                                            chapters().front().id, chapters().back().id)
                              : fmt::format("Did you mean {}?", find_chapter(suggestion).id)));
}

std::vector<const Chapter*> find_chapters(const std::vector<std::string>& typed) {
  std::set<const Chapter*> found;
  const auto add = [&](const Chapter& first, const Chapter& last) {
    if (&first > &last) throw Error(fmt::format("{} comes after {}.", first.id, last.id));
    for (const Chapter* chapter = &first; chapter <= &last; ++chapter) found.insert(chapter);
  };
  for (const std::string& name : typed.empty() ? std::vector<std::string>{"all"} : typed) {
    if (name == "all") {
      add(chapters().front(), chapters().back());
    } else if (const size_t dash = name.find('-'); contains_match(name, "^[0-9]+-[0-9]+$")) {
      add(find_chapter(name.substr(0, dash)), find_chapter(name.substr(dash + 1)));
    } else {
      add(find_chapter(name), find_chapter(name));
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace workbook
