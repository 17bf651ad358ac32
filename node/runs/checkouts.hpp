#pragma once

#include <mutex>

#include "node/isolation/thread_files.hpp"
#include "node/process/background.hpp"
#include "node/state/home.hpp"
#include "shared/api/records.hpp"
#include "shared/sql/database.hpp"

namespace spoke::node {

// One agent's isolated work in one thread.
struct ThreadCheckout {
  NodeId node_id;
  PrincipalId agent_id;
  ThreadId thread_id;
  std::optional<RunId> owed_run;  // From before its claim until the hub has its change.
  TimePoint used_at;
  bool confined = false;  // A run below `full` has worked in it, so no later one is at `full`.
  bool changed = false;
  bool unsaved = false;  // Its last save failed, so the checkout is the only copy of some work.
  std::optional<std::int64_t> cache_bytes;  // Absent once the checkout is cleaned up.
  std::int64_t saved_bytes = 0;
};
BOOST_DESCRIBE_STRUCT(ThreadCheckout, (),
                      (node_id, agent_id, thread_id, owed_run, used_at, confined, changed, unsaved,
                       cache_bytes, saved_bytes))

// Limits on the checkouts that no run is using.
struct CheckoutLimits {
  std::int64_t count = 10;
  std::int64_t mebibytes = 4096;
  Duration age = std::chrono::days(7);
};

// This machine's checkouts, and the limit on their disk space. Cleaning one up keeps its
// thread's saved work, from which the next run makes it again.
class Checkouts {
 public:
  Checkouts(net::EventLoop& loop, sql::Database& db, const Home& home, CheckoutLimits limits);

  ThreadFiles files_of(const ThreadCheckout& work) const;
  Path state_of(const NodeId& node, const PrincipalId& agent) const;
  Path mirrors() const { return root_ / "mirrors"; }
  std::mutex& mirrors_mutex() { return mirrors_mutex_; }
  const CheckoutLimits& limits() const { return limits_; }

  // Marks the run's change as owed to the hub. The checkout is not cleaned up until that is sent.
  ThreadCheckout begin(const NodeId& node, const Run& run);
  void save(const ThreadCheckout& work);

  std::vector<ThreadCheckout> all() const;  // Those that take any room, the latest first.
  std::vector<ThreadCheckout> owed(const NodeId& node) const;

  enum class Sweep { over_limits, idle, idle_and_saved };

  // Cleans up the idle checkouts that are over the limits. It reads only the rows of checkouts that
  // are on disk, so it is cheap enough to follow each run.
  void trim() { trim_to(limits_, nullptr); }

  // Reads every row, and also forgets the work of agents that are gone. `done` is called once the
  // room is free.
  void sweep(Sweep which = Sweep::over_limits, std::function<void()> done = nullptr);

 private:
  void trim_to(const CheckoutLimits& limits, std::function<void()> done);
  void forget(const ThreadCheckout& work);
  void clear(ThreadCheckout work);
  void throw_away(const Path& path) const;
  void throw_away_states() const;
  void empty_trash();

  sql::Database& db_;
  Path root_;
  CheckoutLimits limits_;
  std::mutex mirrors_mutex_;
  std::vector<std::function<void()>> waiting_;  // One for each sweep that is yet to be emptied.
  Duration mirror_grace_{};
  Background emptying_;
};

}  // namespace spoke::node
