#include "host_access.h"

#include <csignal>

#include "device.h"
#include "faults.h"

namespace texsim {
namespace {

// What this thread was last found free to use.
struct Free {
  Range range;
  uint64_t as_of = 0;
};
thread_local Free recent[4];
thread_local unsigned oldest = 0;

void remember(Range range) { recent[oldest++ % std::size(recent)] = {range, host_rights_changed}; }

Range gap_round(const std::byte* address) {
  const auto& all = device().allocations;
  const auto next = all.upper_bound(address);
  const Memory* previous = next == all.begin() ? nullptr : std::prev(next)->second.get();
  const std::byte* start = previous ? previous->base + previous->bytes : address;
  return {start, static_cast<size_t>((next == all.end() ? address + 1 : next->first) - start)};
}

void use_variable(Memory& variable, const Access& access) {
  variable.separate_values();
  report(rule::host_access, Trace(access.caller).site(),
         "host code " + describe_access(access, variable.range(), variable.describe()) +
             "; on the host that name is a stand-in which no kernel sees, and the variable is "
             "reached with cudaMemcpyToSymbol or cudaMemcpyFromSymbol");
}

}  // namespace

void Watched::widen(const void* more, size_t bytes) {
  start = std::min(start.load(), reinterpret_cast<uintptr_t>(more));
  end = std::max(end.load(), reinterpret_cast<uintptr_t>(more) + bytes);
  ++host_rights_changed;
}

void check_host_access(const Access& access) {
  if (is_unguarded_null(access.start)) {
    report_crash(SIGSEGV, access.start);
    std::raise(SIGSEGV);
  }
  if (thrust_depth > 0) return;
  for (const Free& free : recent) {
    if (free.range.holds(access.start, access.bytes) && free.as_of == host_rights_changed) return;
  }
  const std::lock_guard lock(device().mutex);
  Memory* memory = memory_near(access.start);
  const auto complain = [&](const rule::Rule& rule, const std::string& text) {
    report(rule, Trace(access.caller).site(), "host code " + text);
  };
  if (!memory) {
    if (!watched_arena.contains(access.start)) return remember(gap_round(access.start));
    complain(rule::freed_memory, "uses an address of CUDA's that is in no allocation");
  } else if (memory->kind == Memory::device) {
    complain(rule::host_access, describe_access(access, memory->range(), memory->describe()) +
                                    "; only a kernel or a copy can reach device memory, and the "
                                    "host crashes");
    if (findings_enabled()) std::raise(SIGSEGV);
  } else if (memory->freed) {
    complain(rule::freed_memory, describe_access(access, memory->range(), memory->describe()) +
                                     ", which was freed at " + describe(memory->freed_at));
  } else if (memory->kind == Memory::symbol && memory->space == Symbol::device) {
    use_variable(*memory, access);
  } else if (memory->is_in_arena() && !memory->holds(access.start, access.bytes)) {
    complain(rule::out_of_bounds, describe_overrun(access, memory->range(), memory->describe()));
  } else if (memory->space == Symbol::read_only || is_settled(*memory)) {
    remember(memory->range());
  } else {
    add_host_use(*memory, access);
  }
}

}  // namespace texsim
