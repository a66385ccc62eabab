// Shares a grid's blocks among the host's cores, and keeps the outcome the same at every run.
#include <sched.h>

#include <algorithm>
#include <cstdio>
#include <span>
#include <system_error>
#include <thread>

#include "block.h"
#include "device.h"
#include "faults.h"

TEXSIM_PER_THREAD uint3 threadIdx, blockIdx, blockDim, gridDim;

namespace texsim {

TEXSIM_PER_THREAD Running running{};

namespace {

// Below this, starting host threads costs more than it saves.
constexpr uint64_t min_threads_to_share = 4096;
constexpr uint64_t no_block = UINT64_MAX;

struct Grid {
  std::span<const std::unique_ptr<BlockRunner>> runners;
  uint64_t blocks = 0;
  std::atomic<uint64_t> next_block = 0;
  std::atomic<uint64_t> fetches = 0, surface_writes = 0;
  std::atomic<bool> has_fences = false;
};
Grid* current_grid = nullptr;

std::span<const std::unique_ptr<BlockRunner>> runners_for(uint64_t count) {
  static auto& all = *new std::vector<std::unique_ptr<BlockRunner>>;
  cpu_set_t cores;
  count = std::min<uint64_t>(
      count, sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1);
  while (all.size() < count) all.push_back(std::make_unique<BlockRunner>());
  return {all.data(), static_cast<size_t>(count)};
}

void work_through(Grid& grid, BlockRunner& runner) {
  const stack_t put_aside = runner.fault_stack.take();
  running = {};
  running.worker = &runner;
  running.launch = device().launches;
  running.objects = device().objects.data();
  running.object_count = device().objects.size();
  running.is_alone = grid.runners.size() == 1;
  runner.begin_launch();
  gridDim = runner.launch->grid;
  blockDim = runner.launch->block;
  for (uint64_t block = grid.next_block++; block < grid.blocks; block = grid.next_block++) {
    runner.block.store(block, std::memory_order_release);
    const uint64_t row = block / gridDim.x;
    blockIdx = {static_cast<unsigned>(block % gridDim.x), static_cast<unsigned>(row % gridDim.y),
                static_cast<unsigned>(row / gridDim.y)};
    runner.run_block();
    if (runner.fault == cudaSuccess) continue;
    runner.faulted_block = block;
    grid.next_block = grid.blocks;
  }
  runner.block = no_block;
  grid.fetches += running.fetches;
  grid.surface_writes += running.surface_writes;
  running = {};
  sigaltstack(&put_aside, nullptr);
}

// Blocks after the first to fault may or may not have run, so what they noted is dropped.
cudaError_t tell_outcome(const Grid& grid) {
  const BlockRunner& first = **std::min_element(
      grid.runners.begin(), grid.runners.end(),
      [](const auto& a, const auto& b) { return a->faulted_block < b->faulted_block; });
  std::multimap<uint64_t, const Note*> notes;
  std::multimap<uint64_t, const std::string*> texts;
  for (const auto& runner : grid.runners) {
    for (const Note& note : runner->findings) notes.emplace(note.block, &note);
    for (const auto& step : runner->printed.steps()) texts.emplace(step.block, &step.text);
  }
  size_t room = device().limits[cudaLimitPrintfFifoSize];
  for (const auto& [block, text] : texts) {
    if (block <= first.faulted_block)
      room -= std::fwrite(text->data(), 1, std::min(text->size(), room), stdout);
  }
  if (room == 0) report_overflow(first.launch->site);
  std::set<std::string> told;
  bool explained =
      first.fault == cudaSuccess || first.fault == cudaErrorAssert || first.refusal.what;
  for (const auto& [block, note] : notes) {
    if (block > first.faulted_block) break;
    explained |= note->rule == &rule::kernel_fault || note->text.ends_with("IllegalAddress");
    if (note->unless_writes != 0 && grid.surface_writes >= note->unless_writes) continue;
    const bool is_new_place = told.insert(describe(note->site) + note->rule->name).second;
    const bool is_new =
        note->subject.empty() || told.insert(note->subject + note->rule->name).second;
    if (is_new_place && is_new) {
      report(*note->rule, note->site, note->text, note->subject);
    } else {
      device().reported.insert(describe(note->site) + note->rule->name);
    }
  }
  if (first.refusal.what) announce_refusal(first.refusal.site, first.refusal.what);
  if (!explained) {
    report(
        rule::kernel_fault, first.launch->site,
        format(
            "this kernel stopped: %s; the launch succeeds, and the next call that waits returns %s",
            cudaGetErrorString(first.fault), cudaGetErrorName(first.fault)));
  }
  return first.fault;
}

}  // namespace

cudaError_t run_grid(const Launch& launch) {
  Grid grid;
  grid.blocks = uint64_t{launch.grid.x} * launch.grid.y * launch.grid.z;
  const bool shared = !fetch_observer && !is_counting &&
                      product(grid.blocks, uint64_t{launch.block.x} * launch.block.y *
                                               launch.block.z) >= min_threads_to_share;
  grid.runners = runners_for(shared ? grid.blocks : 1);
  for (const auto& runner : grid.runners) runner->begin(launch);
  current_grid = &grid;
  ++device().launches;
  {
    const FaultTrap trap;
    std::vector<std::jthread> helpers;
    for (const auto& runner : grid.runners.subspan(1)) {
      try {
        helpers.emplace_back([&grid, &runner = *runner] { work_through(grid, runner); });
      } catch (const std::system_error&) {
        runner->block = no_block;  // The others do its share.
      }
    }
    work_through(grid, *grid.runners[0]);
  }
  current_grid = nullptr;
  device().fetches += grid.fetches;
  for (const auto& runner : grid.runners) {
    device().lanes.warps += runner->lanes.warps;
    device().lanes.busy += std::exchange(runner->lanes, {}).busy;
  }
  return tell_outcome(grid);
}

void take_turn(const void* address) {
  Worker& worker = current_worker("an atomic function");
  worker.finish_stores();
  running.lane->has_atomics = true;
  if (running.has_atomics || !memory_at(address)) return;
  for (const auto& other : current_grid->runners) {
    while (other->block < worker.block) std::this_thread::yield();
  }
  running.has_atomics = true;
}

// Only threads that already race can wait for each other, and the limit frees those.
void wait_for_store(unsigned block, const void* address) {
  for (const auto& other : current_grid->runners) {
    for (int tries = 0;
         tries < 1 << 22 && (other->block & Cell::block_mask) == block && other->storing == address;
         ++tries)
      std::this_thread::yield();
  }
}

void note_fence() {
  if (running.worker) current_grid->has_fences = true;
}
bool has_fences() { return current_grid->has_fences; }

}  // namespace texsim
