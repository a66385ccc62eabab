#include "measure.h"

#include <doctest/doctest.h>

#include "expected.h"

using namespace bench;

TEST_SUITE_BEGIN("measure");

// The steps are stored fixes, which `verify` judges, so the last stands for them here.
TEST_CASE(
    "on texsim and small inputs, the fastest versions and plain-load peers match the reference") {
  Json suite = read_suite();
  for (auto& [id, part] : suite.items()) {
    Json small = part["cases"][1];
    small["size"] = {13, 9, part["task"] == "rotate" ? 1 : 6};
    small["degrees"] = 30;
    // Wide enough for Joseph's method to agree with the integral on noise.
    if (small.contains("views")) small.update({{"size", {40, 40, 8}}, {"views", {9, 5, 3}}});
    part["cases"] = Json::array({small});
    part["steps"] = Json::array({part["steps"].back()});
    Json peers = Json::array();
    for (const Json& peer : part["peers"]) {
      if (peer.contains("file") && !peer.contains("needs")) peers.push_back(peer);
    }
    part["peers"] = peers;
  }
  suite["27-rotate-image"]["peers"].push_back(
      {{"name", "Wrong"}, {"program", "wrong/nearest-pixel"}});

  const Json measured = measure(suite, workbook::Backend::cpu).chapters;
  for (const auto& [id, part] : measured.items()) {
    for (const Json& row : part["cases"][0]["rows"]) {
      const std::string shown = id + " " + row.dump();
      CHECK_MESSAGE(row.contains("call_ms"), shown);
    }
  }
  CHECK(disagreements(measured) == std::vector<std::string>{"27-rotate-image, 8192², 5°, Wrong"});
}

TEST_CASE("a value that is missing or not a number is an infinite error") {
  const Expected expected(Job("rotate", {{"size", {20, 20, 1}}}));
  Json values = expected.values;
  CHECK(expected.largest_error(values) == 0);
  values[3] = nullptr;
  CHECK(std::isinf(expected.largest_error(values)));
  CHECK(std::isinf(expected.largest_error(Json::array())));
}

TEST_SUITE_END();
