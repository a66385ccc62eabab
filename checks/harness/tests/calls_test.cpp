// Holds calls.txt against the runtime's headers and against wrap.cpp. Its arguments are those
// headers, preprocessed.
#include <cstdio>
#include <set>

#include "imports.h"
#include "text.h"

using namespace workbook;

namespace {

std::set<std::string> functions_in(const std::string& text, const std::string& before) {
  std::set<std::string> names;
  const std::string marked = replace_matches(replace_matches(text, "\n", " "), before, "\n");
  for (const std::string& line : lines_of(marked)) {
    if (contains_match(line, "^(__)?cuda[A-Za-z0-9_]+ *[(,]"))
      names.insert(line.substr(0, line.find_first_of(" (,")));
  }
  return names;
}

}  // namespace

int main(int argc, char** argv) {
  int faults = 0;
  const auto expect = [&](bool holds, const std::string& name, const char* otherwise) {
    if (!holds) faults += std::printf("%s %s\n", name.c_str(), otherwise) > 0;
  };
  const auto wrapped = functions_in(read_file(root() / paths::harness / "wrap.cpp"), "WRAP\\(");
  for (const std::string& name : wrapped)
    expect(classify(name) == CallClass::watched, name, "has a wrapper, and is not watched");
  for (int i = 1; i < argc; ++i) {
    const auto declared =
        functions_in(read_file(argv[i]), "(cudaError_t|const char ?\\*|cudaChannelFormatDesc) +");
    expect(declared.contains("cudaMalloc"), argv[i], "declares no cudaMalloc");
    for (const std::string& name : declared) {
      expect(classify(name) != CallClass::unlisted, name, "is not in calls.txt");
      expect(classify(name) != CallClass::watched || wrapped.contains(name), name,
             "is watched, and has no wrapper");
    }
  }
  expect(classify("cudaMemcpyOfAnotherKind") == CallClass::unlisted, "An unknown name",
         "is listed");
  return faults > 0;
}
