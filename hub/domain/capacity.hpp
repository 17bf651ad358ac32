#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/api/scheduling.hpp"

// What follows on the hub from the rule in shared/api/scheduling.hpp.
namespace spoke::hub {

// An unfinished run, with the terms of its agent.
struct OpenRun {
  RunId id;
  PrincipalId agent;
  ThreadId thread;
  bool started = false;
  bool isolated = false;  // Means nothing until it has started.
  bool others_words = false;
  Isolate isolate = Isolate::none;
  std::int64_t parallel = 1;
  std::optional<RunId> awaited_by;
};
BOOST_DESCRIBE_STRUCT(OpenRun, (),
                      (id, agent, thread, started, isolated, others_words, isolate, parallel,
                       awaited_by))

// `ahead` are runs of the same agent. Those that have not started get their turn in this order.
bool has_room_after(const OpenRun& wanted, std::span<const OpenRun> ahead);

// The runs that can never start, among `awaited` and all that it waits for.
std::vector<RunId> deadlocked(std::vector<OpenRun> runs, const RunId& awaited);

}  // namespace spoke::hub
