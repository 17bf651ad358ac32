#pragma once

#include <functional>
#include <list>

#include "node/providers/provider.hpp"
#include "node/state/agent_settings.hpp"

namespace spoke::node {

struct WarmLimits {
  std::int64_t count = 4;
  Duration age = std::chrono::minutes(5);
};

// All that a process was started for, but for its session. A follow-up has to have the same.
struct WarmTerms {
  WarmTerms(const Run& run, const AgentSettings& agent_settings, Level run_level,
            const std::optional<Isolation>& isolation = std::nullopt);
  bool operator==(const WarmTerms&) const = default;

  bool has_settings(const AgentSettings& agent_settings) const;

  PrincipalId agent;
  std::string agent_name;
  ThreadId thread;
  PrincipalId requester;
  std::vector<PrincipalId> members;
  Level level;
  std::string settings;

  // These are empty for a run in place. Each isolated run gets a new sandbox, which the process
  // reaches through the same shell.
  std::string copy_id;
  Path shell;
  bool sandboxed = false;
  std::vector<Path> readable;
  std::vector<Path> hidden;
};

struct WarmProcess {
  Run run;  // Its last.
  WarmTerms terms;
  std::string session;
  std::string token;  // The process cannot be given another. It is refused while the process idles.
  std::unique_ptr<ActiveTurn> turn;
};

// One workspace's idle provider processes, each waiting for a follow-up in its thread.
class WarmProcesses {
 public:
  // Each process is ended within a second or so of `is_wanted` turning false for it.
  WarmProcesses(net::EventLoop& loop, WarmLimits limits,
                std::function<bool(const WarmProcess&)> is_wanted)
      : limits_(limits), is_wanted_(std::move(is_wanted)), sweep_(loop) {}

  bool keeps_any() const { return limits_.count > 0; }

  // Ends the oldest, if there are too many.
  void keep(WarmProcess process);

  // The process that can take this turn, if there is one. Any other is ended if it has the thread
  // or the session, since the turn leaves it behind.
  std::optional<WarmProcess> take(const WarmTerms& terms, const SessionPlan& session);

  void clear() { idle_.clear(); }

 private:
  struct Idle {
    WarmProcess process;
    std::chrono::steady_clock::time_point since;
  };

  void sweep();

  WarmLimits limits_;
  std::function<bool(const WarmProcess&)> is_wanted_;
  std::list<Idle> idle_;  // The oldest first.
  net::Timer sweep_;
};

}  // namespace spoke::node
