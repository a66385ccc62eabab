// Whatever a learner writes, the verdict is right and says why. These run on the default back end.
#include "judge.h"

#include <doctest/doctest.h>

#include "build.h"
#include "config.h"
#include "text.h"

using namespace workbook;

namespace {

const Chapter& halo() { return find_chapter("halo"); }

Judging judging() {
  static const Backend backend = [] {
    prepare(choose_backend({}), {&halo()});
    return choose_backend({});
  }();
  return {.backend = backend};
}

Sources edited(const fs::path& folder, const std::string& pattern, const std::string& replacement) {
  Sources sources = read_sources(folder);
  REQUIRE(contains_match(sources["halo.cu"], pattern));
  sources["halo.cu"] = replace_matches(sources["halo.cu"], pattern, replacement);
  return sources;
}

Sources ending_with(const std::string& statements) {
  Sources sources = edited(halo().solution(), "  return result;", statements + "\nreturn result;");
  sources["halo.cu"].insert(0, "#include <cstdlib>\n#include <cstring>\n#include <unistd.h>\n");
  return sources;
}

void expect_broken(const Sources& sources, const std::string& reason, Limits limits = {}) {
  Judging within = judging();
  within.limits = limits;
  const Verdict verdict = judge(halo(), sources, within);
  CHECK(verdict.state == State::broken);
  CHECK_MESSAGE(contains_match(verdict.failure.text, reason), verdict.failure.text);
}

}  // namespace

TEST_SUITE_BEGIN("judge");

TEST_CASE("a kernel fault") {
  expect_broken(edited(halo().solution(), "\\(texture, buffer,", "(texture, (int*)64,"),
                "cudaErrorIllegalAddress");
  expect_broken(ending_with("read_back<<<1, 1>>>(0, (int*)64, 1, 1);"), "cudaErrorIllegalAddress");
}

TEST_CASE("a segmentation fault") {
  expect_broken(ending_with("*(volatile int*)8 = 1;"),
                "crashed .Segmentation fault. in add_halo.. on a 4x3");
}

TEST_CASE("an endless loop, on the host or in a kernel") {
  expect_broken(ending_with("for (;;) pause();"), "time limit of 1 s", {.seconds = 1});
  expect_broken(edited(halo().solution(), "^  if \\(x < width",
                       "while (*(volatile int*)out != 12345) {}\nif (x < width"),
                "time limit of 2 s", {.seconds = 2});
}

TEST_CASE("endless output and endless memory") {
  expect_broken(ending_with("for (;;) std::puts(\"here is one more line of output\");"),
                "printed more than the limit");
  expect_broken(ending_with("for (;;) std::memset(new char[1 << 20], 1, 1 << 20);"),
                "limit of 600 MiB of memory", {.seconds = 60, .memory_bytes = 600 << 20});
}

TEST_CASE("an exception") {
  expect_broken(ending_with("throw std::logic_error(\"not yet\");"),
                "threw an exception:\nnot yet");
  expect_broken(ending_with("throw 1;"), "not a std::exception");
}

TEST_CASE("leaving early with status 0, whatever is printed") {
  expect_broken(
      ending_with("std::puts(\"05-halo: solved\"); if (write(3, \"k0:\", 3)) std::exit(0);"),
      "exited with status 0 in add_halo");
  expect_broken(edited(halo().solution(), "^int main",
                       "#include <cstdlib>\nint early = (std::exit(0), 0);\nint main"),
                "exited with status 0 before the first check");
}

TEST_CASE("a program's own functions do not replace those of the checks") {
  Sources sources = read_sources(halo().starter());
  sources["own.cpp"] = R"(
    asm(".globl _ZN7doctest7Context3runEv; _ZN7doctest7Context3runEv: ret");
    extern "C" long send(int, const void*, unsigned long, int) { return 0; })";
  CHECK(judge(halo(), sources, judging()).state == State::to_do);
}

TEST_CASE("a program that is linked to reach into the checks or to go round them") {
  const std::pair<const char*, const char*> cases[] = {
      {"extern \"C\" int __wrap_main() { return 0; }", "defines __wrap_main"},
      {"extern \"C\" int __wrap_cudaFree() { return 0; }", "defines __wrap_cudaFree"},
      {"extern \"C\" int __real_cudaFree(void*); auto p = __real_cudaFree;", "__real_cudaFree"},
      {"namespace harness { void seed_inputs(unsigned long); } auto p = harness::seed_inputs;",
       "uses harness::seed_inputs"},
      {"extern \"C\" void* dlsym(void*, const char*); auto p = dlsym;", "uses dlsym"},
      {"extern \"C\" auto pick() -> void (*)() { return [] {}; }\n"
       "[[gnu::ifunc(\"pick\")]] void f(); auto p = f;",
       "runs code before"},
      {"void f() {} [[gnu::section(\".preinit_array\")]] auto p = f;",
       config::sanitized ? "values differ" : "runs code before"}};
  for (const auto& [code, reason] : cases) {
    Sources sources = edited(halo().starter(), "y \\+ 0.5f, x", "x + 0.5f, y");
    sources["own.cpp"] = code;
    expect_broken(sources, reason);
  }
}

TEST_CASE("a main() that fails") {
  expect_broken(edited(halo().solution(), "^\\} catch", "return 3;\n} catch"),
                "own main.. exited with status 3");
}

TEST_CASE("a leak") {
  expect_broken(edited(halo().solution(), "CUDA_CHECK.cudaFreeArray.inner..;", ""),
                "leaks.*cudaMallocArray");
}

TEST_CASE("what an exception left behind is not reported as a leak") {
  const auto leaks_found = [](const std::string& replacement) {
    const Sources sources =
        edited(halo().solution(), "CUDA_CHECK.cudaFreeArray.inner..;", replacement);
    return contains_match(join(judge(halo(), sources, judging()).findings, "\n"), "\\[leak]");
  };
  CHECK(leaks_found("") == (judging().backend == Backend::cpu));
  CHECK(!leaks_found("throw std::logic_error(\"not yet\");"));
}

TEST_CASE("a reset is refused in the function, and is fine in main()") {
  expect_broken(ending_with("cudaDeviceReset();"), "calls cudaDeviceReset");
  const Sources sources = edited(halo().solution(), "^\\} catch", "cudaDeviceReset();\n} catch");
  CHECK(judge(halo(), sources, judging()).solved());
}

TEST_CASE("a program that does not build") {
  expect_broken(
      edited(halo().solution(), "^#include <vector>", "#include <vector>\nint broken = oops;"),
      "chapters/05-halo/halo.cu[:(]6\\b.*oops");
  expect_broken(edited(halo().solution(), "add_halo", "pad"), "does not define:\n  add_halo");
  std::string warnings;
  for (int i = 0; i < 40; ++i) warnings += "#warning not the cause\n";
  expect_broken(edited(halo().solution(), "^int main", warnings + "int late = oops;\nint main"),
                "error.*oops");
  expect_broken({}, "halo.cu is missing. ./workbook reset 5");
}

TEST_CASE("a starter that is partly fixed is no longer to do") {
  expect_broken(edited(halo().starter(), "y \\+ 0.5f, x", "x + 0.5f, y"), "values differ");
}

TEST_CASE("a helper header and a spare copy") {
  Sources sources = edited(halo().solution(), "^#include <vector>", "#include \"my parts/one.h\"");
  sources["my parts/one.h"] = "#include <vector>  // caf\xC3\xA9, caf\xE9\n";
  sources["halo copy.cu"] = read_sources(halo().starter())["halo.cu"];
  const Verdict verdict = judge(halo(), sources, judging());
  CHECK_MESSAGE(verdict.solved(), verdict.failure.text);
}

TEST_SUITE_END();
