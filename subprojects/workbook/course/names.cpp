#include "names.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "text.h"

namespace workbook::course {
namespace {

using Parts = std::vector<std::string>;

Parts split_at_underscores(const std::string& name) {
  Parts parts(1);
  for (const char c : name) c == '_' ? void(parts.emplace_back()) : parts.back().push_back(c);
  return parts;
}

bool is_number(const std::string& part) {
  return !part.empty() && part.find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace

std::optional<ServiceName> parse_service_name(const std::string& name) {
  const Parts parts = split_at_underscores(name);
  const auto text = [&](size_t from, size_t to = SIZE_MAX) {
    return join({parts.begin() + from, parts.begin() + std::min(to, parts.size())}, "_");
  };
  for (size_t i = 1; i + 2 < parts.size(); ++i) {
    if (!is_number(parts[i]) || parts[i + 1] != "assignsubmission") continue;
    return ServiceName{{as_text(text(0, i)), parts[i], "moodle"}, text(i + 3)};
  }
  for (size_t i = 1; i + 1 < parts.size(); ++i) {
    const bool upload = is_number(parts[i + 1]) && i + 2 < parts.size();
    const bool typed_in = parts[i + 1] == "text.html" || parts[i + 1] == "link.html";
    // For anonymous marking, the name is "anon" and the ID has letters too.
    const bool anonymous = text(0, i) == "anon" || text(0, i) == "LATE_anon";
    const bool has_id = is_number(parts[i]) || (anonymous && parts[i].size() == 5);
    if (!has_id || (!upload && !typed_in)) continue;
    if (contains_match(text(i), "^20[0-9]{2}_[01][0-9]_[0-3][0-9]([^0-9]|$)")) return {};
    const bool late = i > 1 && (anonymous || lower_case(parts[i - 1]) == "late");
    return ServiceName{
        {anonymous ? "anon" : as_text(text(0, i - late)), as_text(parts[i]), "canvas"},
        text(upload ? i + 2 : i + 1),
        late};
  }
  return {};
}

std::string plain_name(const std::string& name) {
  const auto named = parse_service_name(name);
  std::string plain = lower_case(named ? named->file : name);
  const auto drop_copy_number = [&] {
    const size_t dot = std::min(plain.rfind('.'), plain.size());
    plain = replace_matches(plain.substr(0, dot), R"((-[0-9]+| ?\([0-9]+\))+$)", "") +
            plain.substr(dot);
  };
  drop_copy_number();
  if (plain.ends_with(".txt") && std::ranges::count(plain, '.') > 1) {
    plain.resize(plain.rfind('.'));
    drop_copy_number();
  }
  return plain;
}

bool is_archive(const std::string& name) { return without_archive_suffix(name) != name; }

std::string without_archive_suffix(const std::string& name) {
  std::string stem = name;
  for (const std::string_view suffix :
       {".zip", ".7z", ".rar", ".tgz", ".tbz2", ".txz", ".gz", ".bz2", ".xz", ".zst", ".tar"}) {
    if (stem.size() > suffix.size() && lower_case(stem).ends_with(suffix)) {
      stem.resize(stem.size() - suffix.size());
    }
  }
  return stem;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

std::string as_text(std::string_view bytes) {
  using Json = nlohmann::json;
  std::string text = printable(bytes);
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return text;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace workbook::course
