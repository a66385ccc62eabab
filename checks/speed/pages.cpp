#include "pages.h"

#include <algorithm>

#include "measure.h"
#include "plot.h"
#include "tables.h"
#include "text.h"

namespace bench {

using namespace workbook;

namespace {

// A peer that is one of the chapter's stored fixes, unlike a library or a kernel of its own.
bool is_variant(const Json& row, const Json& peers) {
  return std::ranges::any_of(peers, [&](const Json& peer) {
    return peer["name"] == row["name"] && peer.contains("program") && !peer.contains("options");
  });
}

// The names of the steps and variants give the fix away, so only its fold may show them.
Json without_fixes(Json a_case, const Json& peers) {
  Json rows = Json::array();
  for (Json row : a_case["rows"]) {
    if (is_solution(row) || is_fastest(row)) {
      row["name"] = is_solution(row) ? "Solution" : "Fastest version";
    } else if ((row["kind"] == "step" && row["name"] != "Starter") || is_variant(row, peers)) {
      continue;
    }
    rows.push_back(row);
  }
  a_case["rows"] = rows;
  return a_case;
}

Json only_fixes(Json a_case, const Json& peers) {
  std::erase_if(a_case["rows"].get_ref<Json::array_t&>(),
                [&](const Json& row) { return row["kind"] != "step" && !is_variant(row, peers); });
  return a_case;
}

}  // namespace

Json committed_run() { return Json::parse(read_file(root() / paths::benchmark_run)); }

std::string machine_of(const Json& run) {
  std::vector<std::string> parts{run.at("gpu")};
  for (const auto& [name, version] : run.at("versions").items()) {
    parts.push_back(name + " " + version.get<std::string>());
  }
  return join(parts, ", ");
}

std::map<fs::path, std::string> book_files(const Json& run) {
  const Json suite = read_suite();
  std::map<fs::path, std::string> files;
  files[paths::tables / "comparisons.md"] =
      "Measured on: " + machine_of(run) + ".\n\n" + comparisons_table(run.at("chapters"));
  for (const auto& [id, part] : run.at("chapters").items()) {
    const std::string number = id.substr(0, 2);
    const Json &cases = part.at("cases"), &peers = suite.at(id).at("peers");
    files[paths::figures / (number + "-times.svg")] = plot(without_fixes(cases.at(0), peers));
    files[paths::tables / (number + "-steps.md")] = steps_table(only_fixes(cases.at(0), peers));
    std::vector<std::string> all;
    for (const Json& a_case : cases) all.push_back(case_table(without_fixes(a_case, peers)));
    files[paths::tables / (number + "-cases.md")] = join(all, "\n");
  }
  return files;
}

}  // namespace bench
