#pragma once

#include <span>

#include "shared/api/records.hpp"

// Which runs of one agent may go on together. The node enforces this; the hub uses it to say why a
// run is queued, to hand out tasks and to find deadlocks.
namespace spoke {

inline constexpr std::int64_t kMostParallel = 64;

constexpr bool should_isolate(Isolate isolate, bool others_words) {
  return isolate == Isolate::all || (isolate == Isolate::others && others_words);
}

// What a run occupies while it goes on.
struct Slot {
  ThreadId thread;
  bool isolated = false;
};

// A thread has one run at a time, and so has the owner's own directory. Beside that, `parallel`
// isolated runs go on at once.
bool has_room(const Slot& wanted, std::span<const Slot> taken, std::int64_t parallel);

}  // namespace spoke
