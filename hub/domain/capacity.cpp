#include "hub/domain/capacity.hpp"

#include <map>
#include <set>

namespace spoke::hub {
namespace {

Slot slot_of(const OpenRun& run) {
  return {run.thread, run.started ? run.isolated : should_isolate(run.isolate, run.others_words)};
}

// Drops each started run that waits for none of the others, and each queued run that has room.
// False if there was none.
bool drop_those_that_can_finish(std::vector<OpenRun>& runs) {
  std::set<RunId> waiting;
  std::map<PrincipalId, std::vector<Slot>> taken;
  for (const OpenRun& run : runs) {
    if (run.awaited_by) waiting.insert(*run.awaited_by);
    if (run.started) taken[run.agent].push_back(slot_of(run));
  }
  const auto can_finish = [&](const OpenRun& run) {
    return run.started ? !waiting.contains(run.id)
                       : has_room(slot_of(run), taken[run.agent], run.parallel);
  };
  return std::erase_if(runs, can_finish) > 0;
}

}  // namespace

bool has_room_after(const OpenRun& wanted, std::span<const OpenRun> ahead) {
  std::vector<Slot> taken;
  for (const OpenRun& run : ahead) {
    if (run.started) taken.push_back(slot_of(run));
  }
  for (const OpenRun& run : ahead) {
    if (!run.started && has_room(slot_of(run), taken, run.parallel)) taken.push_back(slot_of(run));
  }
  return has_room(slot_of(wanted), taken, wanted.parallel);
}

std::vector<RunId> deadlocked(std::vector<OpenRun> runs, const RunId& awaited) {
  while (drop_those_that_can_finish(runs)) {
  }
  std::vector<RunId> reached{awaited};
  std::vector<RunId> stuck;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const OpenRun& run : runs) {
      if (run.id == reached[i] && !run.started) stuck.push_back(run.id);
      if (run.awaited_by == reached[i]) reached.push_back(run.id);
    }
  }
  return stuck;
}

}  // namespace spoke::hub
