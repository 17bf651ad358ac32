#pragma once

#include <deque>
#include <map>

#include "node/providers/provider.hpp"
#include "node/terminal/protocol.hpp"
#include "shared/base/async.hpp"
#include "shared/base/lifetime.hpp"

namespace spoke::node {

// For one terminal. A wake-up past this has to wait; requests come one at a time anyway.
inline constexpr std::size_t kMostQueuedDeliveries = 64;

// The node's record of one workspace's open terminals, by the connection of each one's bridge,
// and of what waits to go into them. A terminal gets one delivery at a time.
class OpenTerminals {
 public:
  // A terminal counts as closed once it has not reported for `lapse`.
  OpenTerminals(net::EventLoop& loop, Duration lapse) : loop_(loop), lapse_(lapse) {}

  void report(const std::string& connection, const PrincipalId& agent, const TerminalState& state);

  // Ends its requests as interrupted.
  void close(const std::string& connection);

  // "local.terminal.next"
  Async<NextDelivery> next(const NextDeliveryParams& params);

  // That of the agent's terminal. Fails if there is no way in.
  Result<std::string> connection_of(const PrincipalId& agent) const;

  // The session on screen in the agent's terminal, or "" if that has none yet. Fails if there is no
  // way in.
  Result<std::string> session_of(const PrincipalId& agent) const;

  StartedTurn start(const Run& run, const std::string& prompt, TurnObserver& observer);

  // Whether `session` is on screen there, and its queue has room and lacks that wake-up. Otherwise
  // `wake` does nothing.
  bool can_wake(const std::string& connection, const std::string& session,
                const RunId& ended) const;
  void wake(const std::string& connection, const std::string& session, const RunId& ended);
  void cancel_wake_up(const std::string& connection, const RunId& ended);

  bool is_open(const std::string& connection) const { return entries_.contains(connection); }

 private:
  class LiveTurn;
  using OnEnd = std::function<void(const TurnEnd&)>;

  struct Queued {
    Delivery delivery;
    OnEnd on_end;
  };

  struct Entry {
    explicit Entry(net::EventLoop& loop) : expiry(loop), hold(loop) {}
    PrincipalId agent;
    TerminalState state;
    std::deque<Queued> queue;
    Async<NextDelivery>::Done listener;
    std::optional<RunId> known;  // To the listener.
    net::Timer expiry;
    net::Timer hold;
  };

  void withdraw(const std::string& connection, const RunId& run, bool is_wake_up);
  static void end_all(Entry& entry);
  static void announce(Entry& entry);
  static void answer(Entry& entry);

  net::EventLoop& loop_;
  Duration lapse_;
  std::map<std::string, Entry> entries_;
};

}  // namespace spoke::node
