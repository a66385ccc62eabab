#include "races.h"

#include <cstring>

#include "block.h"
#include "quick_track.h"

namespace texsim {
namespace {

std::string describe_other(const Cell& cell, unsigned kinds) {
  if (cell.has(Cell::other_blocks * kinds)) return "a thread of another block";
  return cell.has(Cell::other_warps * kinds) ? "a thread of another warp"
                                             : "another thread of its warp";
}

// `site` is that of a surface function. A load or store has only its trace.
void note_race(const Region& region, const Access& access, const Trace& trace, Site site,
               const Cell& cell, unsigned kinds, const char* deed) {
  const rule::Rule& rule = region.shared ? rule::shared_race : rule::global_race;
  note(rule, site.file ? site : trace.site(running.worker->launch->site), [&] {
    return format("%s %s, which %s %s; %s", describe_thread().c_str(),
                  describe_access(access, region.range, region.name()).c_str(),
                  describe_other(cell, kinds).c_str(), deed,
                  cell.has(Cell::other_blocks * kinds) ? "nothing orders the blocks of a launch"
                  : cell.has(Cell::other_warps * kinds)
                      ? "no __syncthreads comes between them, and __syncwarp orders only one warp"
                      : "no barrier comes between them");
  });
}

void note_conflict(const Region& region, const Access& access, Path path, Site site, Cell cell,
                   unsigned kinds) {
  if (cell.has(Cell::fetched) && (access.kind == reads || (kinds & reads) != 0)) {
    if (access.kind != reads || path == Path::pointer) site = region.memory->last_fetch();
    return note(rule::read_after_write, site, [&] {
      return "this reads a texel of " + region.name() +
             " that the same kernel writes; it gets the old value or the new one";
    });
  }
  if (path == Path::pointer && running.worker->has_noted(rule::global_race, access)) return;
  note_race(region, access, Trace(access.caller), site, cell, kinds, verb_for(kinds));
}

void note_second_store(const Region& region, const Access& access, Site site, Cell cell,
                       unsigned first_block, size_t offset, size_t bytes) {
  Worker& worker = *running.worker;
  if (first_block != running.accessor.block) wait_for_store(first_block, access.start);
  auto& store = worker.second_stores.emplace_back(
      SecondStore{region, access, Trace(access.caller), site, cell, offset, bytes, {}});
  std::memcpy(store.before, access.start - region.range.offset_of(access.start) + offset, bytes);
}

void note_unwritten_shared(const Region& region, const Access& access) {
  note_access(rule::unwritten_shared, access, [&] {
    return describe_access(access, region.range, region.name()) +
           " before a write to it that a barrier puts first; shared memory starts with garbage";
  });
}

// A fence and an atomic can order anything, and texsim does not follow which.
unsigned unordered_kinds(const Cell& cell) {
  const unsigned in_block = cell.in(Cell::other_lanes) | cell.in(Cell::other_warps);
  if (!running.has_atomics || !has_fences()) return in_block | cell.in(Cell::other_blocks);
  return running.lane->has_atomics ? 0 : in_block;
}

// False if another host thread changed the cell first.
bool track_cell(const Region& region, const Access& access, Path path, Site site,
                std::atomic<uint64_t>& place, Cell old, size_t offset, size_t bytes) {
  const Kinds kind = access.kind;
  Cell cell = old.passed_to(running.accessor);
  if (path != Path::pointer && kind == reads) cell.bits |= Cell::fetched;
  const unsigned others = unordered_kinds(cell);
  const bool is_harmless_read = kind == reads && cell.has(Cell::agreed);
  unsigned conflicts = kind == writes ? others & ~writes : is_harmless_read ? 0 : others & writes;
  if (path == Path::texture) conflicts = old.kinds() & ~reads;
  const bool is_second_store = kind == writes && conflicts == 0 && others != 0;

  // The first of several writers keeps the cell, and the rest are compared with it.
  Cell next = is_harmless_read ? old : cell.with(kind);
  if (kind == writes)
    next.bits = is_second_store ? old.bits | Cell::agreed : next.bits & ~Cell::agreed;
  if (!replace(place, old, next, region)) return false;
  if (conflicts != 0) note_conflict(region, access, path, site, cell, conflicts);
  if (is_second_store) note_second_store(region, access, site, cell, old.block(), offset, bytes);
  return true;
}

}  // namespace

void track(const Region& region, const Access& access, Path path, Site site) {
  if (access.kind == writes) running.worker->begin_store(access.start);
  Shadow& shadow = *region.shadow;
  unsigned earlier = 0;
  size_t offset = region.range.offset_of(access.start);
  for (const size_t end = offset + access.bytes; offset < end;) {
    shadow.touch(offset);
    std::atomic<uint64_t>* place = &shadow.word_cell(offset);
    Cell old{place->load(std::memory_order_relaxed)};
    const size_t bytes = offset % 4 != 0 || end - offset < 4 || old.has(Cell::split) ? 1 : 4;
    if (bytes == 1) {
      place = &shadow.byte_cell(offset);
      old = {place->load(std::memory_order_relaxed)};
    }
    earlier |= old.kinds();
    if (track_cell(region, access, path, site, *place, old, offset, bytes)) offset += bytes;
  }
  // One written byte will do, as a struct has padding.
  if (access.kind != writes && (earlier & ~reads) == 0 && region.shared)
    note_unwritten_shared(region, access);
}

void track(Memory& memory, const Access& access, Path path, Site site) {
  if (access.kind == reads) memory.note_fetch(site);
  const Region region{memory.range(), &shadow_of(memory), &memory};
  if (access.kind != writes || !track_quickly(region, access.start, access.bytes, writes))
    track(region, access, path, site);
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
