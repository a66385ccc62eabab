#include "tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "expected.h"

namespace bench {
namespace {

size_t columns_of(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::vector<std::string> cells_of(const Json& row) {
  if (row.contains("missing")) return {row["name"], "missing", row["missing"], ""};
  if (row.contains("failure")) return {row["name"], "fails", "", ""};
  std::string error =
      row.contains("error") ? fmt::format("{:.1e}", row["error"].get<double>()) : "";
  if (row.value("error", 0.0) > largest_agreeing_error) error += " differs";
  return {row["name"], figure(row["kernel_ms"]), figure(row["call_ms"]), error};
}

const std::vector<std::string> heading = {"", "Kernels, ms", "Whole call, ms", "Error"};

std::vector<std::string> comparison_row(const std::string& id, const Json& part,
                                        const Json& comparison) {
  const Json& a_case = part["cases"].at(comparison["case"].get<size_t>());
  const std::string time = comparison["time"];
  const Json *solution = nullptr, *fastest = nullptr, *rival = nullptr;
  for (const Json& row : a_case["rows"]) {
    if (!row.contains(time)) continue;
    if (is_solution(row)) solution = &row;
    if (is_fastest(row)) fastest = &row;
    const bool named = std::ranges::count(comparison["against"], row["name"]) > 0;
    if (named && (rival == nullptr || row[time] < (*rival)[time])) rival = &row;
  }
  std::vector<std::string> cells{id.substr(0, 2) + ": " + a_case["name"].get<std::string>(),
                                 time == "call_ms" ? "whole call" : "kernels",
                                 rival ? (*rival)["name"] : comparison["against"][0]};
  for (const Json* own : {solution, fastest}) {
    cells.push_back(own && rival
                        ? figure((*rival)[time].get<double>() / (*own)[time].get<double>()) + "×"
                        : "not measured");
  }
  return cells;
}

}  // namespace

bool is_solution(const Json& row) {
  return row["name"].get<std::string>().starts_with("Solution") && row.value("kind", "") != "limit";
}

bool is_fastest(const Json& row) { return row["name"].get<std::string>().starts_with("Fastest"); }

std::string markdown(const Table& table, size_t text_columns) {
  std::vector<size_t> widths(table[0].size(), 1);
  for (const auto& row : table) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], columns_of(row[i]));
  }
  std::string text;
  for (const auto& row : table) {
    std::string rule;
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - columns_of(row[i]), ' ');
      text += "| " + (i < text_columns ? row[i] + padding : padding + row[i]) + " ";
      rule += "|" + std::string(widths[i] + 1, '-') + (i < text_columns ? "-" : ":");
    }
    text += &row == table.data() ? "|\n" + rule + "|\n" : "|\n";
  }
  return text;
}

std::string figure(double value) {
  const int magnitude = value > 0 ? static_cast<int>(std::floor(std::log10(value))) : 0;
  return fmt::format("{:.{}f}", value, std::clamp(2 - magnitude, 0, 4));
}

std::string case_table(const Json& a_case) {
  Table table{heading};
  table[0][0] = a_case["name"];
  for (const Json& row : a_case["rows"]) table.push_back(cells_of(row));
  return markdown(table);
}

std::string steps_table(const Json& a_case) {
  Table table{{a_case["name"], heading[1], "Gain", heading[2], "Gain", heading[3]}};
  const Json* before = nullptr;
  for (const Json& row : a_case["rows"]) {
    if (!row.contains("call_ms")) continue;
    const auto gain = [&](const char* time) {
      return before && row["kind"] == "step"
                 ? fmt::format("{:.2f}×", (*before)[time].get<double>() / row[time].get<double>())
                 : "";
    };
    const auto cells = cells_of(row);
    table.push_back({cells[0], cells[1], gain("kernel_ms"), cells[2], gain("call_ms"), cells[3]});
    before = &row;
  }
  return markdown(table);
}

std::string comparisons_table(const Json& chapters) {
  Table table{{"Chapter and case", "Timed", "Against", "Solution", "Fastest"}};
  for (const auto& [id, part] : chapters.items()) {
    for (const Json& comparison : part["comparisons"])
      table.push_back(comparison_row(id, part, comparison));
  }
  return table.size() > 1 ? markdown(table, 3) : "";
}

}  // namespace bench
