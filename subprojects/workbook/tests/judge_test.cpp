// Whatever a learner writes, the verdict is right and says why.
#include "judging.h"

using namespace workbook;
using enum State;

TEST_SUITE_BEGIN("judge");

TEST_CASE("a kernel fault") {
  halo()
      .replace("\\(texture, buffer,", "(texture, (int*)64,")
      .expect(broken, "threw error=cudaErrorIllegalAddress");
  halo_ending_with("read_back<<<1, 1>>>(0, (int*)64, 1, 1);")
      .expect(broken, "kernel-fault error=cudaErrorIllegalAddress");
}

TEST_CASE("a write past the end that changes no result") {
  halo().replace("y < height", "y <= height").expect(broken, "illegal at=halo.cu:12");
}

TEST_CASE("a segmentation fault") {
  halo_ending_with("*(volatile int*)8 = 1;")
      .expect(broken, "crashed", "Segmentation fault.*add_halo.. on a 4x3");
}

TEST_CASE("an endless loop, on the host or in a kernel") {
  halo_ending_with("for (;;) pause();").expect(broken, "time-limit", "1 s", {.seconds = 1});
  halo()
      .replace("^  if \\(x < width", "while (*(volatile int*)out != 12345) {}\nif (x < width")
      .expect(broken, "time-limit", "2 s", {.seconds = 2});
}

TEST_CASE("endless output and endless memory") {
  halo_ending_with("for (;;) std::puts(\"here is one more line of output\");")
      .expect(broken, "output-limit");
  halo_ending_with("for (;;) std::memset(new char[1 << 20], 1, 1 << 20);")
      .expect(broken, "memory-limit", "600 MiB", {.seconds = 60, .memory_bytes = 600 << 20});
}

TEST_CASE("an exception") {
  halo_ending_with("throw std::logic_error(\"not yet\");").expect(broken, "threw", "^not yet");
  halo_ending_with("throw 1;").expect(broken, "threw");
}

TEST_CASE("a main() that fails") {
  const Verdict verdict = halo().replace("^\\} catch", "return 3;\n} catch").verdict();
  CHECK(matches(verdict.failure, "exited in=main"));
  CHECK(verdict.checks_held == verdict.checks - 1);
}

TEST_CASE("a leak is named by its line, unless an exception left it behind") {
  const std::string release = "CUDA_CHECK.cudaFreeArray.inner..;";
  const Verdict leaks = halo().replace(release, "").verdict();
  CHECK(matches(leaks.failure, "leak call=cudaMallocArray"));
  CHECK(contains_match(leaks.failure.text, "cudaMallocArray at halo.cu:[0-9]+"));
  CHECK(leaks.findings.size() == 1);
  CHECK(halo().replace(release, "throw std::logic_error(\"not yet\");").verdict().findings.empty());
}

TEST_CASE("a leak in the first call alone, or on one input alone") {
  halo_ending_with("static int* cache; if (!cache) cudaMalloc(&cache, 4);").expect(broken, "leak");
  halo_ending_with("if (width == 1) cudaMalloc(&buffer, 4);").expect(broken, "leak");
}

TEST_CASE("a reset is refused in the function, and is fine in main()") {
  halo_ending_with("cudaDeviceReset();").expect(broken, "device-reset");
  halo().replace("^\\} catch", "cudaDeviceReset();\n} catch").expect(solved);
}

TEST_CASE("a program that does not build") {
  halo()
      .add("halo.cu", "\n\nint broken = oops;")
      .expect(broken, "does-not-build", "chapters/05-halo/halo.cu[:(]3\\b.*oops");
  halo().replace("add_halo", "pad").expect(broken, "does-not-build", "^  add_halo");
  std::string warnings;
  for (int i = 0; i < 40; ++i) warnings += "#warning not the cause\n";
  halo()
      .add("halo.cu", warnings + "int late = oops;")
      .expect(broken, "does-not-build", "error.*oops");
  Edited nothing = halo();
  nothing.sources.clear();
  nothing.expect(broken, "does-not-build", "halo.cu is missing. ./workbook reset 5");
}

TEST_CASE("a starter that is partly fixed is no longer to do, and its checks are counted") {
  halo(Edited::starter).replace("y \\+ 0.5f, x", "x + 0.5f, y").expect(broken, "wrong-values");
  const Verdict verdict = halo().replace("full_height, fill", "full_height, fill & 0xFF").verdict();
  CHECK(verdict.checks_held >= 2);
  CHECK(verdict.checks_held <= verdict.checks - 2);
}

TEST_CASE("an untouched starter is to do, however it fails") {
  Judging elsewhere;
  elsewhere.adapt = [](Step step, Command& command) {
    if (step == Step::run_main) command.words = {"echo", "another card's output"};
  };
  const Verdict verdict = halo(Edited::starter).verdict(elsewhere);
  CHECK(verdict.state == to_do);
  CHECK(verdict.notes.size() == 1);
  CHECK(halo(Edited::starter).add("halo.cu", "// Touched.").verdict(elsewhere).state == broken);
}

TEST_CASE("what the judge cannot see or cannot do is neither solved nor wrong") {
  halo_ending_with("cudaGraph_t graph; cudaGraphCreate(&graph, 0); cudaGraphDestroy(graph);")
      .expect(State::cannot_check, "", "cudaGraph");
  for (const Step failing : {Step::compile, Step::audit}) {
    Judging judging;
    judging.adapt = [&](Step step, Command& command) {
      if (step == failing) command.words = {"sh", "-c", "kill -KILL $$"};
    };
    CHECK(halo().verdict(judging).state == State::cannot_check);
  }
}

TEST_CASE("a helper header and a spare copy") {
  halo()
      .replace("^#include <vector>", "#include \"my parts/one.h\"")
      .add("my parts/one.h", "#include <vector>  // caf\xC3\xA9, caf\xE9")
      .add("halo copy.cu", halo(Edited::starter).sources["halo.cu"])
      .expect(solved);
}

TEST_SUITE_END();
