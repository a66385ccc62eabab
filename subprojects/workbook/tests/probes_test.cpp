// Demands on how a program is written hold however it is spelled.
#include "judging.h"

using namespace workbook;
using enum State;

namespace {

Edited sharpen() { return {"owning-wrapper", "sharpen.cu"}; }

Edited kernels() { return {"late-error", "kernels.cu"}; }

}  // namespace

TEST_SUITE_BEGIN("probes");

TEST_CASE("a class is found as a template in a nested namespace") {
  Edited program =
      sharpen()
          .replace("^class Texture", "namespace { namespace a::b { template <int> class Texture")
          .replace("^__global__ void blur", "} }\n__global__ void blur")
          .replace("Texture sharp\\(", "a::b::Texture<2> sharp(")
          .replace("Texture soft\\(", "a::b::Texture<2> soft(")
          .replace("= Texture\\(", "= a::b::Texture<2>(");
  program.expect(solved);
  program.replace("  Texture\\(const Texture&\\) = delete", "Texture(Texture&) = default")
      .expect(broken, "copyable");
}

TEST_CASE("a class is found under an alias, and missed when it is renamed") {
  Edited program = sharpen().replace("\\bTexture\\b", "Owner");
  program.expect(broken, "no-class");
  program.replace("^__global__ void blur", "using Texture = Owner;\n__global__ void blur")
      .expect(solved);
}

TEST_CASE("a move that the program never makes has to be right too") {
  sharpen()
      .replace("std::exchange\\(other.handle_, 0\\)", "other.handle_")
      .expect(broken, "double-release part=moves");
}

TEST_CASE("C functions need one declaration that both sides see") {
  const std::string own =
      "#include \"cuda_check.h\"\nextern \"C\" void launch_slope(cudaTextureObject_t, int, const "
      "float*, float*);\n";
  kernels().replace("extern \"C\" void launch_", "void\nlaunch_").expect(solved);
  kernels().replace("#include \"launchers.h\"", own).expect(broken, "undeclared");
  // A second header is no better, and nor is a caller with declarations of its own.
  const std::string header = kernels().sources["launchers.h"];
  kernels()
      .replace("launchers.h", "copy.h")
      .add("copy.h", header + "// Its own.")
      .expect(broken, "undeclared");
  Edited("late-error", "main.cu")
      .replace("#include \"launchers.h\"", replace_matches(header, "#pragma once", ""))
      .expect(broken, "undeclared");
}

TEST_SUITE_END();
