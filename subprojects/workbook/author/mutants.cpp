#include "mutants.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "build.h"
#include "slips.h"
#include "terminal.h"
#include "text.h"
#include "toml_file.h"

namespace workbook {
namespace {

struct Excuses {
  std::set<std::string> spared{"main"}, harmless;
};

Excuses read_excuses(const Chapter& chapter) {
  Excuses excuses;
  if (!fs::exists(chapter.harmless())) return excuses;
  const toml::table file = read_toml(chapter.harmless());
  const auto add = [](std::set<std::string>& names, const toml::array* list) {
    for (size_t i = 0; list != nullptr && i < list->size(); ++i)
      names.insert(list->at(i).value_or(""));
  };
  add(excuses.spared, file["only_for_main"].as_array());
  const toml::array* groups = file["harmless"].as_array();
  for (size_t i = 0; groups != nullptr && i < groups->size(); ++i) {
    const auto group = file["harmless"][i];
    if (!group["reason"].is_string())
      throw Error(shown(chapter.harmless()) + " has a group with no `reason`.");
    add(excuses.harmless, group["mutants"].as_array());
  }
  return excuses;
}

struct Case {
  const Chapter* chapter;
  Mutant mutant;
  bool listed;
};

}  // namespace

bool verify_mutants(const std::vector<const Chapter*>& chosen, const Judging& judging,
                    int percent) {
  prepare(judging.backend, chosen);
  size_t faults = 0;
  const auto complain = [&](const Chapter& chapter, const std::string& text) {
    fmt::print("{} {} {}\n", styled(Style::red, "FAIL"), chapter.id, text);
    std::fflush(stdout);
    ++faults;
  };
  std::vector<Case> cases;
  for (const Chapter* chapter : chosen) {
    Excuses excuses = read_excuses(*chapter);
    for (Mutant& mutant : mutants_of(read_sources(chapter->solution()), excuses.spared)) {
      const bool listed = excuses.harmless.erase(mutant.name) > 0;
      const std::string lot =
          fingerprint(fmt::format("{} {} {}", judging.seed, chapter->id, mutant.name));
      if (static_cast<int>(std::stoull(lot, nullptr, 16) % 100) < percent)
        cases.push_back({chapter, std::move(mutant), listed});
    }
    for (const std::string& name : excuses.harmless)
      complain(*chapter, "lists a mutant that no longer exists: " + name);
  }

  size_t refused = 0, unbuilt = 0, harmless = 0;
  std::mutex counting;
  in_parallel(cases.size(), [&](size_t i) {
    const auto& [chapter, mutant, listed] = cases[i];
    const Verdict verdict = judge(*chapter, mutant.sources, judging);
    const std::scoped_lock lock(counting);
    if (verdict.state != State::cannot_check && verdict.solved() == listed) {
      ++(listed ? harmless : verdict.failure.code == "does-not-build" ? unbuilt : refused);
    } else {
      complain(*chapter,
               fmt::format("{} {}: {}", mutant.place,
                           verdict.solved() ? "is solved"
                                            : (listed ? "is listed, and gets " : "gets ") +
                                                  verdict.failure.signature(),
                           mutant.name));
    }
  });
  fmt::print("{} mutants: {} refused, {} do not build, {} listed as harmless. {} to look at.\n",
             cases.size(), refused, unbuilt, harmless, faults);
  return faults == 0;
}

}  // namespace workbook
