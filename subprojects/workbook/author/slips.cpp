#include "slips.h"

#include <algorithm>
#include <map>
#include <regex>

#include "text.h"

namespace workbook {
namespace {

struct Slip {
  const char* kind;
  std::regex pattern;
  const char* replacement;

  Slip(const char* kind, const char* pattern, const char* replacement)
      : kind(kind), pattern(pattern), replacement(replacement) {}
};

const std::vector<Slip>& slips() {
  static const std::vector<Slip> all = {
      {"comparison", " ([<>]) ", " $1= "},
      {"comparison", " ([<>])= ", " $1 "},
      {"comparison", " == ", " != "},
      {"comparison", " != ", " == "},
      {"guard", R"(if \((?:[^()]|\([^()]*\))*\) (return|continue);)", ";"},
      {"guard", R"(if \((?:[^()]|\([^()]*\))*\)(?! return;| continue;))", "if (true)"},
      {"guard", " && ", " || "},
      {"guard", R"( \|\| )", " && "},
      {"offset", R"( [-+] [0-9][0-9.]*f?\b(?! [*/]))", ""},
      {"size", R"( [*/] sizeof\([^()]*\)|sizeof\([^()]*\) \* )", ""},
      {"axis", R"(\.x\b)", ".y"},
      {"axis", R"(\.[yz]\b)", ".x"},
      {"axis", R"((\b|_)width\b)", "$1height"},
      {"axis", R"((\b|_)height\b)", "$1width"},
      {"dropped", R"((CUDA_CHECK\()?cuda\w*(Synchronize|WaitEvent|Free\w*|Destroy\w*Object)\(.*;)",
       ";"},
      {"dropped", R"(__syncthreads\(\);)", ";"},
      {"dropped", R"(^ *(sampling|resource|copy)\.[^;]*;)", ";"},
      {"descriptor", "cudaAddressMode(Wrap|Border|Mirror)", "cudaAddressModeClamp"},
      {"descriptor", "cudaAddressModeClamp", "cudaAddressModeBorder"},
      {"descriptor", "cudaFilterModeLinear", "cudaFilterModePoint"},
      {"descriptor", "cudaFilterModePoint", "cudaFilterModeLinear"},
  };
  return all;
}

std::string trimmed(const std::string& line) { return replace_matches(line, "^ +| +$", ""); }

// A name that is being declared only stops the build.
bool is_declared_at(const std::string& code, size_t at) {
  return contains_match(code.substr(0, at), R"(\b(int|size_t|float|unsigned) \w*$)");
}

}  // namespace

std::vector<Mutant> mutants_of(const Sources& sources, const std::set<std::string>& spared) {
  std::vector<Mutant> mutants;
  std::map<std::string, int> namesakes;
  for (const auto& [file, text] : sources) {
    std::vector<std::string> lines = lines_of(text);
    bool within_spared = false;
    for (size_t i = 0; i < lines.size(); ++i) {
      const std::string line = lines[i],
                        code = line.substr(0, std::min(line.find("//"), line.find('"')));
      if (contains_match(code, "^[A-Za-z_]")) {
        within_spared = std::ranges::any_of(spared, [&](const std::string& name) {
          return code.find(" " + name + "(") != std::string::npos;
        });
      }
      if (within_spared || code.starts_with('#')) continue;
      for (const Slip& slip : slips()) {
        for (std::sregex_iterator match(code.begin(), code.end(), slip.pattern), end; match != end;
             ++match) {
          if (is_declared_at(code, match->position())) continue;
          lines[i] = line;
          lines[i].replace(match->position(), match->length(), match->format(slip.replacement));
          const bool gone = trimmed(lines[i].substr(0, lines[i].find("//"))) == ";";
          std::string name =
              gone ? "dropped: " + trimmed(code)
                   : slip.kind + (": " + trimmed(lines[i].substr(0, lines[i].find("//"))));
          if (const int count = ++namesakes[name]; count > 1) name += " #" + std::to_string(count);
          mutants.push_back({name, file + ":" + std::to_string(i + 1), sources});
          mutants.back().sources[file] = join(lines, "\n") + "\n";
        }
      }
      lines[i] = line;
    }
  }
  return mutants;
}

}  // namespace workbook
