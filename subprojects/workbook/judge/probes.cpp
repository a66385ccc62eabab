#include "probes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "endings.h"
#include "symbols.h"
#include "text.h"

namespace workbook {
namespace {

struct Unit {
  std::string name;
  Outcome compilation;
  std::vector<Symbol> symbols;

  bool has(const std::string& symbol, bool imported) const {
    return std::ranges::any_of(symbols, [&](const Symbol& own) {
      return own.name == symbol && own.is_global && own.imported == imported;
    });
  }
};

Unit compile_unit(const Snapshot& snapshot, size_t index) {
  const Compilation part = snapshot.part(index);
  Unit unit{fs::path(part.units[0]).filename(), snapshot.compile(part), {}};
  if (unit.compilation.ok()) unit.symbols = symbols_of(snapshot.path() / part.program);
  return unit;
}

// The control of every probe: the same command on the files as they are.
std::vector<Unit> compile_units(const Chapter& chapter, const Sources& sources,
                                const Judging& judging, Failure& failure) {
  const Snapshot snapshot(chapter, sources, judging);
  std::vector<Unit> units(snapshot.whole().units.size());
  in_parallel(units.size(), [&](size_t i) { units[i] = compile_unit(snapshot, i); });
  for (const Unit& unit : units) {
    if (!failure && !unit.compilation.ok())
      failure = why_it_does_not_build(chapter, sources, judging.backend, unit.compilation);
  }
  return units;
}

// How a type of this name may be spelled at the end of the file, going by the classes that the
// program destroys: in their namespaces, with their template arguments, or both.
std::vector<std::string> spellings_of(const std::string& name, const std::vector<Unit>& units) {
  constexpr size_t most = 12;
  std::set<std::string> own, aliases;
  for (const Unit& unit : units) {
    for (const Symbol& symbol : unit.symbols) {
      // A destructor, of which Clang may emit only the second kind.
      if (symbol.imported || !contains_match(symbol.name, "D[12]E")) continue;
      const std::string text =
          replace_matches(demangled(symbol.name), R"(\(anonymous namespace\)::)", "");
      const size_t end = text.find("::~");
      if (end == std::string::npos || contains_match(text, "^(std|__gnu_cxx|texsim)::")) continue;
      const size_t open = std::min(text.find('<'), end), colons = text.rfind("::", open - 1);
      const size_t start = colons == std::string::npos ? 0 : colons + 2;
      const std::string space = text.substr(0, start), arguments = text.substr(open, end - open);
      (text.substr(start, open - start) == name ? own : aliases).insert(space + name += arguments);
      aliases.insert({space + name, name + arguments});
    }
  }
  aliases.erase(name);
  std::vector<std::string> spellings(own.begin(), own.end());
  spellings.insert(spellings.end(), aliases.begin(), aliases.end());
  spellings.resize(std::min(spellings.size(), most));
  return spellings;
}

// What the units take from each other.
std::set<std::string> shared_functions(const Unit& definer, const std::vector<Unit>& units) {
  std::set<std::string> names;
  for (const Symbol& symbol : definer.symbols) {
    const auto imports_it = [&](const Unit& other) { return other.has(symbol.name, true); };
    if (!symbol.imported && symbol.is_function && std::ranges::any_of(units, imports_it))
      names.insert(symbol.name);
  }
  return names;
}

// Whether the unit notices when the header alone gives the function one more parameter. It then
// stops compiling, or its function no longer has the name that the linker looks for.
bool follows_header(const Chapter& chapter, Sources sources, const Judging& judging, size_t unit,
                    const std::string& header, const std::string& function) {
  sources[header] = fmt::format("#define {0}(...) {0}(char added, __VA_ARGS__)\n{1}\n#undef {0}\n",
                                function, sources[header]);
  const Unit changed = compile_unit(Snapshot(chapter, sources, judging), unit);
  if (changed.compilation.ok())
    return !changed.has(function, true) && !changed.has(function, false);
  if (changed.compilation.end == Outcome::exited && changed.compilation.code == 1) return true;
  throw Error("The compiler could not do its work:\n" + changed.compilation.output);
}

// A C++ name carries its parameters to the linker. A C name does not, so one header has to.
bool is_declared_once(const Chapter& chapter, const Sources& sources, const Judging& judging,
                      const std::vector<Unit>& units, const std::string& function) {
  if (function.starts_with("_Z")) return true;
  return std::ranges::any_of(sources, [&](const auto& header) {
    if (std::ranges::count(units, header.first, &Unit::name) > 0) return false;
    std::vector<char> follows(units.size());
    in_parallel(units.size(), [&](size_t i) {
      const bool concerned = units[i].has(function, true) || units[i].has(function, false);
      follows[i] =
          !concerned || follows_header(chapter, sources, judging, i, header.first, function);
    });
    return std::ranges::count(follows, 0) == 0;
  });
}

}  // namespace

std::unique_ptr<Program> build_program(const Chapter& chapter, const Sources& sources,
                                       const Judging& judging, Failure& failure) {
  const auto& probe = chapter.probe;
  if (!probe || (judging.backend != Backend::cpu && !probe->on_gpu)) {
    auto program = std::make_unique<Program>(chapter, sources, judging);
    if (program->compilation().ok()) return program;
    failure = why_it_does_not_build(chapter, sources, judging.backend, program->compilation());
    return nullptr;
  }
  std::unique_ptr<Program> program;
  const auto builds_with = [&](const std::string& type) {
    Sources probed = sources;
    probed[probe->file] +=
        fmt::format("\n\n#line 1 \"probe\"\nusing Probed = ::{};\n{}", type, probe->code);
    program = std::make_unique<Program>(chapter, probed, judging);
    return program->compilation().ok();
  };
  if (builds_with(probe->type)) return program;
  const std::vector<Unit> units = compile_units(chapter, sources, judging, failure);
  if (failure) return nullptr;
  const auto in_probe = [&] { return contains_match(program->compilation().output, "^probe:"); };
  if (in_probe() && std::ranges::any_of(spellings_of(probe->type, units), builds_with))
    return program;
  const auto has_class = [&](const Unit& unit) {
    const std::string mangled = std::to_string(probe->type.size()) + probe->type;
    return std::ranges::any_of(unit.symbols, [&](const Symbol& symbol) {
      return symbol.name.find(mangled) != std::string::npos;
    });
  };
  if (!in_probe() || !sources.contains(probe->file)) {
    failure = why_it_does_not_build(chapter, sources, judging.backend, program->compilation());
  } else if (std::ranges::any_of(units, has_class)) {
    failure = {"unprobed", fmt::format("The checks cannot name your class {} at the end of "
                                       "{}.\nDeclare it there, outside any function or class.",
                                       probe->type, probe->file)};
  } else {
    failure = {"no-class",
               fmt::format("The program uses no class {}. The task is to keep it.", probe->type)};
  }
  return nullptr;
}

Failure probe_units(const Chapter& chapter, const Sources& sources, const Judging& judging) {
  if (chapter.own_unit.empty() && !chapter.shared_declarations) return {};
  Failure failure;
  const std::vector<Unit> units = compile_units(chapter, sources, judging, failure);
  if (failure) return failure;
  bool needed = chapter.own_unit.empty();
  for (const Unit& unit : units) {
    for (const std::string& function : shared_functions(unit, units)) {
      needed |= unit.name == chapter.own_unit;
      if (!chapter.shared_declarations ||
          is_declared_once(chapter, sources, judging, units, function))
        continue;
      return {"undeclared",
              fmt::format("The program works, but the same mistake could come back unseen.\nThe "
                          "parameters of {} can differ between {} and the file that calls it, and "
                          "the program would still build.",
                          function, unit.name),
              {{"function", function}}};
    }
  }
  if (needed) return {};
  return {"unit-unused",
          fmt::format("The values are right. But the program needs nothing from {}.\nThe kernel "
                      "has to stay there, apart from the code that creates the texture.",
                      chapter.own_unit)};
}

}  // namespace workbook
