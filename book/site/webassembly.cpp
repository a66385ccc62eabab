#include "webassembly.h"

#include <fmt/format.h>

#include "process.h"
#include "sources.h"
#include "text.h"

namespace workbook::book {

std::optional<std::string> live_module_script() {
  const fs::path headers = root() / paths::texsim_headers;
  const Sources sources = read_sources(root() / paths::live);
  const std::string version =
      fingerprint(fingerprint(sources) + fingerprint(read_sources(headers / "texsim" / "sampler")) +
                  read_file(headers / "texsim" / "sampler.h"));
  const fs::path kept = build_dir() / "live" / (version + ".js");
  if (fs::exists(kept)) return read_file(kept);
  if (!find_program("clang++") || !find_program("wasm-ld")) return {};

  const WorkDir work;
  write_sources(sources, work.path());
  Command compile{.words = {"clang++", "--target=wasm32", "-std=c++20", "-Os", "-mbulk-memory",
                            "-nostdlib", "-ffreestanding", "-fno-exceptions", "-I", headers,
                            "-Wl,--no-entry,--strip-all,--stack-first", "-o", "live.wasm",
                            "-Wl,--export=render,--export=input_address,--export=input_capacity"},
                  .directory = work.path()};
  for (const std::string& unit : translation_units(sources, {})) compile.words.push_back(unit);
  const Outcome compiled = run(compile);
  if (!compiled.ok()) throw Error("The live figures did not compile:\n" + compiled.output);

  const Outcome encoded =
      run({.words = {"base64", "--wrap=0", "live.wasm"}, .directory = work.path()});
  if (!encoded.ok()) throw Error(encoded.output);
  write_file(kept, fmt::format("globalThis.liveModule = \"{}\";\n", encoded.output));
  return read_file(kept);
}

}  // namespace workbook::book
