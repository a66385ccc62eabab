#include "measure.h"

#include <fmt/format.h>

#include "build.h"
#include "contenders.h"
#include "errors.h"
#include "expected.h"
#include "terminal.h"
#include "text.h"

namespace bench {
namespace {

using namespace workbook;

struct Case {
  std::string task;
  Json* entry;
  Job job{task, *entry};
  Expected expected{job};

  Json order() const {
    return {{"task", task},
            {"case", *entry},
            {"rows", job.to_source.rows},
            {"samples", expected.indices}};
  }
};

struct Contender {
  const Chapter* chapter;
  std::string kind;
  Json entry;
  const std::vector<Case>* cases;
  std::unique_ptr<CudaContender> program{};
  Json results{};
};

Json read_json(const fs::path& path) try {
  return Json::parse(read_file(path));
} catch (const Json::parse_error& error) {
  throw Error(shown(path) + ": " + error.what());
}

// Four digits are more than the times repeat to.
double rounded(double value) { return std::stod(fmt::format("{:.4g}", value)); }

Json row_of(const Contender& contender, const Case& a_case, const Json& result) {
  Json row = {{"name", contender.entry["name"]}, {"kind", contender.kind}};
  if (!result.contains("call_ms")) {
    row.update(result);
    return row;
  }
  row["call_ms"] = rounded(result["call_ms"]);
  row["kernel_ms"] = rounded(result["kernel_ms"]);
  row["error"] = rounded(std::min(a_case.expected.largest_error(result["values"]), 1e9));
  return row;
}

void add_limits(const Case& a_case, const Json& result) {
  const auto add = [&](const char* name, double ms) {
    (*a_case.entry)["rows"].push_back(
        {{"name", name}, {"kind", "limit"}, {"call_ms", rounded(ms)}, {"kernel_ms", rounded(ms)}});
  };
  const double copy_ms = result["copy_ms"];
  const double fetch_ms =
      bilinear_fetches(a_case.job) / result["peak_fetches_per_ms"].get<double>();
  add("Device copy", copy_ms);
  if (fetch_ms > copy_ms) add("Solution's fetches, at the peak rate", fetch_ms);
}

void run_all(std::vector<Contender>& contenders, Backend backend) {
  const WorkDir folder;
  const fs::path noise_file = folder.path() / "noise.f32";
  write_file(noise_file,
             {reinterpret_cast<const char*>(noise().data()), noise_count * sizeof(float)});
  const Json no_orders = {{"noise", noise_file.string()},
                          {"lens_side", lens_side},
                          {"warm_ups", warm_ups},
                          {"timed_runs", timed_runs},
                          {"orders", Json::array()}};

  ProgressLine progress("Timing");
  // Nothing is timed until all is compiled, since host time counts in a whole call.
  in_parallel(contenders.size(), [&](size_t i) {
    Contender& c = contenders[i];
    if (c.entry.contains("python")) return;
    c.program = std::make_unique<CudaContender>(*c.chapter, c.entry, backend);
  });
  Json python_plan = no_orders;
  size_t done = 0;
  for (Contender& contender : contenders) {
    progress.update(done++, contenders.size());
    Json own_plan = no_orders;
    Json& orders = (contender.program ? own_plan : python_plan)["orders"];
    for (const Case& a_case : *contender.cases) {
      orders.push_back(a_case.order());
      orders.back()["method"] = contender.entry.value("python", "");
    }
    if (contender.program) contender.results = contender.program->run(own_plan);
  }
  if (python_plan["orders"].empty()) return;
  const Json results = run_python_peers(python_plan);
  size_t next = 0;
  for (Contender& contender : contenders) {
    if (contender.program) continue;
    for (size_t i = 0; i < contender.cases->size(); ++i)
      contender.results.push_back(results.at(next++));
  }
}

}  // namespace

Json read_suite() {
  Json suite = Json::object();
  for (const Chapter& chapter : chapters()) {
    const fs::path cases = root() / paths::cases(chapter.id);
    if (!fs::exists(cases)) continue;
    Json& part = suite[chapter.id] = read_json(cases);
    part["steps"] = Json::array();
    // A project's starter computes nothing.
    if (!chapter.staged) part["steps"].push_back({{"name", "Starter"}, {"program", "starter"}});
    const fs::path rivals_file = root() / paths::rivals(chapter.id);
    if (!fs::exists(rivals_file)) continue;
    const Json rivals = read_json(rivals_file);
    const Json &steps = rivals.at("steps"), &peers = rivals.at("peers");
    part["steps"].insert(part["steps"].end(), steps.begin(), steps.end());
    part["peers"].insert(part["peers"].begin(), peers.begin(), peers.end());
  }
  return suite;
}

Measured measure(Json suite, Backend backend) {
  std::vector<std::string> targets{built::wrap_options};
  for (const auto& part : suite.items())
    targets.push_back(built::timer(part.key(), to_string(backend)));
  prepare(backend, {});
  build(targets);

  std::map<std::string, std::vector<Case>> cases;
  std::vector<Contender> contenders;
  for (auto& [id, part] : suite.items()) {
    const Chapter& chapter = find_chapter(id);
    for (Json& entry : part.at("cases")) {
      cases[id].push_back({part.at("task"), &entry});
    }
    for (const Json& step : part.at("steps"))
      contenders.push_back({&chapter, "step", step, &cases[id]});
    for (const Json& peer : part.at("peers"))
      contenders.push_back({&chapter, "peer", peer, &cases[id]});
  }
  run_all(contenders, backend);

  Json versions = Json::object();
  for (const auto& [id, list] : cases) {
    for (size_t i = 0; i < list.size(); ++i) {
      const Json* with_limits = nullptr;
      for (const Contender& contender : contenders) {
        if (contender.cases != &list) continue;
        const Json& result = contender.results.at(i);
        (*list[i].entry)["rows"].push_back(row_of(contender, list[i], result));
        versions.update(result.value("versions", Json::object()));
        if (contender.kind == "step" && result.contains("copy_ms")) with_limits = &result;
      }
      if (with_limits != nullptr) add_limits(list[i], *with_limits);
    }
    for (const char* key : {"task", "steps", "peers"}) suite[id].erase(key);
  }
  return {suite, versions};
}

std::vector<std::string> disagreements(const Json& measured) {
  std::vector<std::string> found;
  for (const auto& [id, part] : measured.items()) {
    for (const Json& a_case : part.at("cases")) {
      for (const Json& row : a_case.at("rows")) {
        if (row.value("error", 0.0) <= largest_agreeing_error) continue;
        found.push_back(join({id, a_case["name"], row["name"]}, ", "));
      }
    }
  }
  return found;
}

}  // namespace bench
