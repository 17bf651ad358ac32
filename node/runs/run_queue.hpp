#pragma once

#include <array>
#include <functional>
#include <map>
#include <set>

#include "shared/api/scheduling.hpp"

namespace spoke::node {

// One agent's runs that have not started. No operation but `all` does more work as it grows,
// beyond a tree's logarithm.
class RunQueue {
 public:
  using HasRoom = std::function<bool(const Slot&)>;

  // The run needs only room to start: in a checkout if `isolated`, or else in place.
  void put_ready(const Run& run, bool isolated);

  // The run waits for something else, such as an approval.
  void put_waiting(const Run& run);
  void erase(const Run& run);

  // The oldest ready run that has room, or null.
  const Run* next(const HasRoom& has_room) const;

  const Run* find(Seq seq) const;
  std::vector<Run> all() const;  // Oldest first.

 private:
  // The ready runs of one kind. Only the first of each thread can be next, so a busy thread is
  // passed over in one step however many runs it has.
  struct Lane {
    std::map<ThreadId, std::set<Seq>> threads;
    std::set<Seq> firsts;
  };

  std::map<Seq, Run> runs_;
  std::array<Lane, 2> lanes_;  // In place, and isolated.
};

}  // namespace spoke::node
