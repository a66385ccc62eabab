#include "starter.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "build.h"
#include "judge.h"
#include "text.h"
#include "toml_file.h"

namespace workbook {
namespace {

std::string with_top_bits_flipped(std::string bytes) {
  for (char& byte : bytes) byte = static_cast<char>(byte ^ 0x80);
  return bytes;
}

std::optional<Sources> last_committed(const fs::path& copy, const fs::path& folder) {
  if (!fs::exists(copy / ".git") || !find_program("git")) return {};
  const std::string tree = "HEAD:" + folder.string();
  const Outcome list =
      run({.words = {"git", "ls-tree", "-rz", "--name-only", tree}, .directory = copy});
  if (!list.ok()) return {};
  Sources sources;
  std::istringstream names(list.output);
  for (std::string name; std::getline(names, name, '\0');) {
    if (!is_source(name)) continue;
    const Outcome file =
        run({.words = {"git", "show", fmt::format("{}/{}", tree, name)}, .directory = copy});
    if (!file.ok()) return {};
    sources[name] = source_text(name, file.output);
  }
  return sources;
}

// The first release's record also covers the checks, and the shared headers that a program can use.
std::string hash_in_0_1(const fs::path& copy, const std::string& id, const Sources& starter) {
  Sources common = read_sources(copy / paths::common);
  std::erase_if(common, [&](const auto& header) {
    return fs::path(header.first).has_parent_path() &&
           std::ranges::none_of(starter, [&](const auto& file) {
             return file.second.find(header.first) != std::string::npos;
           });
  });
  return fingerprint(fingerprint(starter) + fingerprint(common) +
                     read_file(copy / paths::checks / id / "check.cpp"));
}

}  // namespace

std::string sealed(const Sources& sources) {
  std::string bytes;
  for (const auto& [name, text] : sources)
    bytes.append(name).append(1, 0).append(text).append(1, 0);
  return with_top_bits_flipped(bytes);
}

std::optional<Sources> unsealed(const fs::path& copy, const std::string& name) {
  if (!fs::exists(copy / paths::seal(name))) return {};
  std::istringstream bytes(with_top_bits_flipped(read_file(copy / paths::seal(name))));
  Sources sources;
  for (std::string file; std::getline(bytes, file, '\0');) std::getline(bytes, sources[file], '\0');
  return sources;
}

std::optional<bool> is_recorded_starter(const fs::path& copy, const std::string& id,
                                        const Sources& starter) {
  if (const fs::path file = copy / paths::record(id) / "run.toml"; fs::exists(file)) {
    const auto hash = read_toml(file).at_path("programs.starter").value<std::string>();
    return hash ? std::optional(hash == fingerprint(starter)) : std::nullopt;
  }
  const fs::path file = copy / paths::record_in_0_1(id) / "run.toml";
  if (!fs::exists(file)) return {};
  return read_toml(file).at_path("programs.starter.hash") == hash_in_0_1(copy, id, starter);
}

bool starter_looks_changed(const Chapter& chapter) {
  const Sources present = read_sources(chapter.starter());
  if (const auto seal = unsealed(root(), chapter.id)) return seal != present;
  return !is_recorded_starter(root(), chapter.id, present).value_or(true);
}

std::optional<Sources> published_starter(const fs::path& copy, const std::string& id) {
  if (auto seal = unsealed(copy, id)) return seal;
  Sources present = read_sources(copy / paths::starter(id));
  if (is_recorded_starter(copy, id, present).value_or(false)) return present;
  // That the last commit has the present starter proves nothing: `git commit -a` takes it along.
  auto committed = last_committed(copy, paths::starter(id));
  if (!committed || committed == present) return {};
  return is_recorded_starter(copy, id, *committed).value_or(true) ? committed : std::nullopt;
}

Sources true_starter(const Chapter& chapter) {
  if (const auto published = published_starter(root(), chapter.id)) return *published;
  // On the CPU, since some symptoms differ from one card to another.
  prepare(Backend::cpu, {&chapter});
  Sources present = read_sources(chapter.starter());
  const Verdict verdict = judge(chapter, present, {.backend = Backend::cpu});
  if (shows_symptom(chapter, verdict)) return present;
  if (verdict.state == State::cannot_check) throw Error(verdict.failure.text);
  throw Error(fmt::format(
      "{} does not show the chapter's symptom, so nothing was touched.\nIf an editor's \"replace "
      "in "
      "all files\" has changed it, put that folder back from the release.\n{}",
      shown(chapter.starter()), indent(excerpt(printable(verdict.failure.text), 6), 2)));
}

}  // namespace workbook
