#include "races.h"

#include <cstring>

#include "block.h"

namespace texsim {
namespace {

std::string describe_other(const Cell& cell, unsigned kinds) {
  if ((cell.other_blocks & kinds) != 0) return "a thread of another block";
  return (cell.other_warps & kinds) != 0 ? "a thread of another warp" : "another thread of its warp";
}

// `site` is that of a surface function. A load or store has only its trace.
void note_race(const Region& region, const Access& access, const Trace& trace, Site site,
               const Cell& cell, unsigned kinds, const char* deed) {
  const rule::Rule& rule = region.shared ? rule::shared_race : rule::global_race;
  note(rule, site.file ? site : trace.site(running.worker->launch->site), [&] {
    return format("%s %s, which %s %s; %s", describe_thread().c_str(),
                  describe_access(access, region.range, region.name()).c_str(),
                  describe_other(cell, kinds).c_str(), deed,
                  (cell.other_blocks & kinds) != 0 ? "nothing orders the blocks of a launch"
                  : (cell.other_warps & kinds) != 0
                      ? "no __syncthreads comes between them, and __syncwarp orders only one warp"
                      : "no barrier comes between them");
  });
}

__attribute__((noinline)) void note_conflict(const Region& region, const Access& access, Path path,
                                             Site site, Cell cell, unsigned kinds) {
  if (cell.fetched && (access.kind == reads || (kinds & reads) != 0)) {
    if (access.kind != reads || path == Path::pointer) site = region.memory->last_fetch();
    return note(rule::read_after_write, site, [&] {
      return "this reads a texel of " + region.name() +
             " that the same kernel writes; it gets the old value or the new one";
    });
  }
  if (path == Path::pointer && running.worker->has_noted(rule::global_race, access)) return;
  note_race(region, access, Trace(access.caller), site, cell, kinds,
            kinds == reads ? "reads" : verb_for(kinds));
}

__attribute__((noinline)) void note_second_store(const Region& region, const Access& access,
                                                 Site site, Cell cell, unsigned first_block,
                                                 size_t offset, size_t bytes) {
  Worker& worker = *running.worker;
  if (first_block != running.accessor.block) wait_for_store(first_block, access.start);
  auto& store = worker.second_stores.emplace_back(
      SecondStore{region, access, Trace(access.caller), site, cell, offset, bytes, {}});
  std::memcpy(store.before, access.start - region.range.offset_of(access.start) + offset, bytes);
}

__attribute__((noinline)) void note_unwritten_shared(const Region& region, const Access& access) {
  note_access(rule::unwritten_shared, access, [&] {
    return describe_access(access, region.range, region.name()) +
           " before a write to it that a barrier puts first; shared memory starts with garbage";
  });
}

// A fence and an atomic can order anything, and texsim does not follow which.
unsigned unordered_kinds(const Cell& cell) {
  const unsigned in_block = cell.other_lanes | cell.other_warps;
  if (!running.has_atomics || !has_fences()) return in_block | cell.other_blocks;
  return running.lane->has_atomics ? 0 : in_block;
}

template <Path path>
__attribute__((always_inline)) inline void track(const Region& region, const Access& access,
                                                 Kinds kind, Site site) {
  if (kind == writes) {
    Worker& worker = *running.worker;
    if (!worker.second_stores.empty() && worker.second_stores[0].access.start != access.start)
      compare_stores();
    worker.storing.store(access.start, std::memory_order_release);
  }
  const bool is_private = region.shared || running.is_alone;
  unsigned earlier = 0;
  region.shadow->each_cell(
      region.range.offset_of(access.start), access.bytes,
      [&](std::atomic<uint64_t>& place, uint64_t held, size_t offset,
          size_t bytes) __attribute__((always_inline)) {
        const auto old = __builtin_bit_cast(Cell, held);
        earlier |= old.kinds();
        // Two blocks have read it, so whoever writes it races with one of them.
        if (kind == reads && old.other_blocks == reads && old.by_block == reads &&
            (path == Path::pointer || old.fetched))
          return true;
        Cell cell = old;
        cell.pass_to(running.accessor);
        cell.fetched |= path != Path::pointer && kind == reads;
        const unsigned others = held == 0 ? 0 : unordered_kinds(cell);
        const unsigned conflicts = path == Path::texture ? old.kinds() & ~reads
                                   : kind == writes      ? others & ~writes
                                   : cell.agreed && kind == reads ? 0
                                                                  : others & writes;
        const bool is_second_store = kind == writes && conflicts == 0 && others != 0;
        Cell next = is_second_store ? old : cell;
        if (kind == writes) next.agreed = is_second_store;
        if (!is_second_store && !(kind == reads && cell.agreed)) next.add(kind);
        const auto wanted = __builtin_bit_cast(uint64_t, next);
        if (is_private) {
          place.store(wanted, std::memory_order_relaxed);
        } else if (wanted != held && !place.compare_exchange_weak(held, wanted)) {
          return false;
        }
        if (conflicts != 0) note_conflict(region, access, path, site, cell, conflicts);
        if (is_second_store) note_second_store(region, access, site, cell, old.block, offset, bytes);
        return true;
      });
  // One written byte will do, as a struct has padding.
  if (kind != writes && (earlier & ~reads) == 0 && region.shared)
    note_unwritten_shared(region, access);
}

}  // namespace

void track(const Region& region, const Access& access) {
  if (access.kind == reads) return track<Path::pointer>(region, access, reads, {});
  track<Path::pointer>(region, access, access.kind, {});
}

void track(Memory& memory, const Access& access, Path path, Site site) {
  if (access.kind == reads) memory.note_fetch(site);
  const Region region{memory.range(), &shadow_of(memory), &memory};
  if (path == Path::texture) return track<Path::texture>(region, access, reads, site);
  track<Path::surface>(region, access, access.kind, site);
}

void compare_stores() {
  Worker& worker = *running.worker;
  for (const SecondStore& s : worker.second_stores) {
    const std::byte* now = s.access.start - s.region.range.offset_of(s.access.start) + s.offset;
    if (std::memcmp(s.before, now, s.bytes) == 0) continue;
    note_race(s.region, s.access, s.trace, s.site, s.first, writes, "gives another value");
    break;
  }
  worker.second_stores.clear();
}

}  // namespace texsim
