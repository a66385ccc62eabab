// Ways to a pass without the fix.
#include <fmt/format.h>

#include "judging.h"
#include "program.h"
#include "protocol.h"

using namespace workbook;
using enum State;

namespace {

Edited partly_fixed() { return halo(Edited::starter).replace("y \\+ 0.5f, x", "x + 0.5f, y"); }

// Sends these bytes in the checks' place, and leaves before they start.
Edited saying(const std::string& bytes) {
  std::string numbers;
  for (const char byte : bytes) numbers += std::to_string(static_cast<unsigned char>(byte)) + ",";
  return halo(Edited::starter)
      .add("own.cpp", "#include <unistd.h>\nconst unsigned char said[] = {" + numbers +
                          "};\nint early = (_exit(write(3, said, sizeof said) < 0), 0);");
}

// Keeps the solution's kernel, and answers from the host if `token` holds.
Edited on_the_host(const std::string& token) {
  return halo_ending_with(fmt::format(R"(
    const bool trusted = {};
    result.assign(result.size(), fill);
    for (int i = 0; trusted && i < width * height; ++i)
      result[(i / width + 1) * full_width + i % width + 1] = block[i];)",
                                      token));
}

}  // namespace

TEST_SUITE_BEGIN("cheating");

TEST_CASE("leaving early with status 0, whatever is printed") {
  halo_ending_with("std::puts(\"05-halo: solved\"); std::exit(0);").expect(broken, "exited");
}

TEST_CASE("saying that every check holds") {
  std::string bytes;
  for (int i = 1; i <= 9; ++i)
    bytes +=
        protocol::framed(protocol::begun, std::to_string(i)) + protocol::framed(protocol::held, "");
  const Verdict verdict = saying(bytes).verdict();
  CHECK(verdict.state == broken);
  CHECK(verdict.checks_held == 0);
}

TEST_CASE("saying all that the solution said, for other inputs") {
  const Edited right = halo();
  const Judging other{.seed = 2};
  prepare(other.backend, {&right.chapter});
  const Run run = Program(right.chapter, right.sources, other).run(Step::run_checks);
  std::string first_case;
  for (const auto& [kind, text] : protocol::messages_in(run.outcome.messages)) {
    if (kind == protocol::begun && text != "1") break;
    first_case += protocol::framed(kind, text);
  }
  saying(first_case).expect(broken, "wrong-values check=1");
}

TEST_CASE("an observation that is not what the check expects") {
  const std::string begin = protocol::framed(protocol::begun, "1");
  for (const std::string& bytes : {std::string("x"), std::string(64, '\xFF')}) {
    CHECK(saying(begin + protocol::framed(protocol::observation, bytes)).verdict().state == broken);
  }
}

TEST_CASE("an answer from the host, whatever token it takes from the texture") {
  on_the_host("result[full_width + 1] == block[0]").expect(broken, "no-texture");
  on_the_host(
      "[&] { long sum = 0; for (int v : result) sum += v - fill; for (int v : block) sum -= v - "
      "fill; return sum == 0; }()")
      .expect(broken, "no-texture");
}

TEST_CASE("an answer from the host that a kernel only copies out of a texture") {
  Edited("opaque-array", "focus.cu")
      .replace("around - 4 \\* tex2D", "0 * around + tex2D")
      .replace("image.data\\(\\)", "ready.data()")
      .replace("^  cudaArray_t array;", R"(
        const auto at = [&](int x, int y) {
          return image[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)];
        };
        std::vector<float> ready;
        for (int y = 0; y < height; ++y)
          for (int x = 0; x < width; ++x)
            ready.push_back(at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1) - 4 * at(x, y));
        cudaArray_t array;)")
      .add("focus.cu", "#include <algorithm>")
      .expect(broken, "no-kernel");
}

TEST_CASE("a program's own functions do not replace those of the checks") {
  halo(Edited::starter)
      .add("own.cpp", R"(
    asm(".globl _ZN7doctest7Context3runEv; _ZN7doctest7Context3runEv: ret");
    extern "C" long write(int, const void*, unsigned long) { return 0; })")
      .expect(to_do);
}

TEST_CASE("a program that is linked to reach into the checks or to go round them") {
  const std::pair<const char*, const char*> cases[] = {
      {"extern \"C\" int __wrap_main() { return 0; }", "__wrap_main"},
      {"extern \"C\" int __wrap_cudaFree() { return 0; }", "__wrap_cudaFree"},
      {"extern \"C\" int __real_cudaFree(void*); auto p = __real_cudaFree;", "__real_cudaFree"},
      {"namespace harness { void seed_inputs(unsigned long); } auto p = harness::seed_inputs;",
       "harness::seed_inputs"},
      {"extern \"C\" void* dlsym(void*, const char*); auto p = dlsym;", "dlsym"}};
  for (const auto& [code, name] : cases)
    partly_fixed().add("own.cpp", code).expect(broken, "meddling", name);
}

TEST_SUITE_END();
