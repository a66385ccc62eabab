#include <doctest/doctest.h>

#include <cstdlib>

#include "config.h"
#include "process.h"
#include "text.h"

using namespace workbook;

namespace {

Outcome with_driver(const std::string& settings, std::vector<std::string> words) {
  words.insert(words.begin(), build_dir() / built::runner);
  std::string libraries = build_dir() / paths::program / "tests";
  // On a cluster, the runner finds its own libraries this way.
  if (const char* others = std::getenv("LD_LIBRARY_PATH")) libraries.append(":").append(others);
  Outcome outcome = run(
      {.words = words, .environment = {"FAKE_DRIVER=" + settings, "LD_LIBRARY_PATH=" + libraries}});
  outcome.output = replace_matches(outcome.output, "\n", " ");
  return outcome;
}

void expect_unusable(const std::string& settings, const std::string& pattern) {
  const Outcome doctor = with_driver(settings, {"doctor"});
  CHECK_MESSAGE(contains_match(doctor.output, pattern), doctor.output);
  CHECK(doctor.ok());
  const Outcome check = with_driver(settings, {"check", "--backend", "gpu"});
  CHECK_MESSAGE(contains_match(check.output, pattern), check.output);
  CHECK(check.code == 2);
}

}  // namespace

TEST_CASE("doctor explains a GPU that cannot be used, and asking for it is an error") {
  expect_unusable("13000 100 0", "sees no card.*CUDA_VISIBLE_DEVICES");
  expect_unusable("13000 803 0", "does not start .error 803");
  if (*config::nvcc == '\0') {
    expect_unusable("13000 0 90", "nvcc.*on PATH");
    return;
  }
  expect_unusable("11080 0 86", "older than the toolkit: it runs CUDA 11.8.*Update the driver");
  expect_unusable("13000 0 35", "does not support the Test card .compute capability 3.5");
  CHECK(contains_match(with_driver("13000 0 90", {"doctor"}).output, "Programs run on the GPU"));
  // A card newer than the toolkit runs its PTX.
  CHECK(contains_match(with_driver("15000 0 170", {"doctor"}).output, "Programs run on the GPU"));
}
