#include "starter.h"

#include <fmt/format.h>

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

std::string recorded_starter(const fs::path& copy, const std::string& id) {
  for (const auto& [folder, key] : {std::pair{paths::record(id), "programs.starter"},
                                    {paths::record_in_0_1(id), "programs.starter.hash"}}) {
    const fs::path file = copy / folder / "run.toml";
    if (fs::exists(file)) return read_toml(file).at_path(key).value_or("");
  }
  return "";
}

bool starter_looks_changed(const Chapter& chapter) {
  const auto seal = unsealed(root(), chapter.id);
  const std::string known = seal ? fingerprint(*seal) : recorded_starter(root(), chapter.id);
  return !known.empty() && known != fingerprint(read_sources(chapter.starter()));
}

std::optional<Sources> published_starter(const fs::path& copy, const std::string& id) {
  if (auto seal = unsealed(copy, id)) return seal;
  Sources present = read_sources(copy / paths::starter(id));
  const std::string recorded = recorded_starter(copy, id);
  if (recorded == fingerprint(present)) return present;
  // That the last commit has the present starter proves nothing: `git commit -a` takes it along.
  auto committed = last_committed(copy, paths::starter(id));
  if (!committed || committed == present) return {};
  return recorded.empty() || recorded == fingerprint(*committed) ? committed : std::nullopt;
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
