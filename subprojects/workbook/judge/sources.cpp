#include "sources.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "text.h"

namespace workbook {
namespace {

std::string read_source(const fs::directory_entry& file) {
  const auto refuse = [&](const char* why) {
    throw BadSources(fmt::format("{} {}.", shown(file.path()), why));
  };
  if (file.is_symlink()) refuse("is a symbolic link. The checks take real files only");
  if (!file.is_regular_file()) refuse("is not an ordinary file");
  if (file.file_size() > most_source_bytes) refuse("is larger than the limit of 1 MiB");
  return source_text(shown(file.path()), read_file(file.path()));
}

bool defines_main(const std::string& text) { return contains_match(text, R"(\bint\s+main\s*\()"); }

}  // namespace

bool is_unit(const fs::path& name) {
  const std::string extension = name.extension();
  return extension == ".cu" || extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

bool is_source(const fs::path& name) {
  static const std::set<fs::path> headers = {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl"};
  return is_unit(name) || headers.contains(name.extension());
}

std::string source_text(const std::string& name, std::string bytes) {
  if (bytes.find('\0') != std::string::npos) {
    throw BadSources(name + " is UTF-16 or not text. Save it as UTF-8.");
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  std::string text = replace_matches(bytes, "\r\n?", "\n");
  // A compiler would take these for the brackets of a kernel launch.
  const std::string lines = "\n" + text;
  const size_t marker = std::min(lines.find("\n<<<<<<< "), lines.find("\n>>>>>>> "));
  if (marker != std::string::npos) {
    throw BadSources(fmt::format(
        "{}:{} has a conflict marker from a merge. Keep what you want of the two versions, and "
        "delete the lines that start with <<<<<<<, ======= and >>>>>>>.",
        name, std::ranges::count(text.substr(0, marker), '\n') + 1));
  }
  return text;
}

Sources read_sources(const fs::path& folder) {
  Sources sources;
  if (!fs::is_directory(folder)) return sources;
  for (auto file = fs::recursive_directory_iterator(folder); file != end(file); ++file) {
    if (file->path().filename().string().starts_with('.')) {
      file.disable_recursion_pending();
    } else if (is_source(file->path())) {
      if (sources.size() == most_source_files) {
        throw BadSources(
            fmt::format("{} has more than {} source files.", shown(folder), most_source_files));
      }
      const std::string name = file->path().lexically_relative(folder);
      refuse_shell_characters(name);
      sources[name] = read_source(*file);
    }
  }
  return sources;
}

void write_sources(const Sources& sources, const fs::path& folder) {
  fs::create_directories(folder);
  for (const auto& [name, text] : sources) write_file(folder / name, text);
}

std::string fingerprint(const Sources& sources) {
  std::string all;
  for (const auto& [name, text] : sources) all.append(name).append(1, 0).append(text).append(1, 0);
  return fingerprint(all);
}

std::vector<std::string> translation_units(const Sources& sources, const Sources& starter) {
  const bool has_main = std::ranges::any_of(sources, [&](const auto& file) {
    return starter.contains(file.first) && defines_main(file.second);
  });
  std::vector<std::string> units;
  for (const auto& [name, text] : sources) {
    const bool spare = has_main && !starter.contains(name) && defines_main(text);
    if (is_unit(name) && !fs::path(name).has_parent_path() && !spare) units.push_back(name);
  }
  return units;
}

bool wants_rdc(const Sources& sources) {
  return std::ranges::any_of(sources, [](const auto& file) {
    return contains_match(file.second, "^// Build.* (-rdc|--relocatable-device-code)[= ]true");
  });
}

bool uses_driver(const Sources& sources) {
  return std::ranges::any_of(sources, [](const auto& file) {
    return contains_match(file.second, R"(\bcu[A-Z][[:alnum:]]+ *\()");
  });
}

void refuse_shell_characters(const std::string& file_name) {
  if (file_name.find_first_of("$`\"\\\n") != std::string::npos) {
    throw BadSources(printable(file_name) + R"(: rename it without any of $ ` " \ in the name.)");
  }
}

}  // namespace workbook
