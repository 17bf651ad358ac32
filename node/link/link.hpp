#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "node/link/hub_call.hpp"
#include "shared/api/nodes.hpp"

namespace spoke::node {

// The hint for a request that was sent and never answered.
inline constexpr const char* kMayHaveBeenDone =
    "a change that you asked for may have been made: before you repeat it, look with `spoke "
    "history` or the matching `list` command";

// `replaced` and `revoked` are final: connecting again would fight another node, or be refused.
BOOST_DEFINE_ENUM_CLASS(LinkState, offline, connecting, attaching, online, replaced, revoked)

// A node's connection to its hub, as a state machine that does no I/O.
//
// Each connection begins with a snapshot of the node's agents and runs and the log position that it
// is true at; events follow from there. So there is one way to recover from anything: reconnect.
class Link {
 public:
  using Done = std::function<void(Result<Json>)>;

  // The I/O that it needs. None of these may call back before it returns.
  struct Wire {
    std::function<void()> connect;
    std::function<void(std::string)> send;
    std::function<void()> disconnect;
    std::function<void(Duration)> set_timer;
    std::function<double()> random;  // From 0 to 1.
  };

  struct Listener {
    std::function<void(const Attached&)> on_attached;
    std::function<void(const Event&)> on_event;
    std::function<void()> on_offline;
  };

  Link(Wire wire, Listener listener);

  // Connects now, unless it is already at it or is in a final state.
  void connect();
  void on_connected();
  void on_connect_failed(const Error& error);
  void on_message(std::string_view message);
  void on_closed(std::uint16_t code, const std::string& reason);

  // Offline, `done` is called at once. If the link is lost while the request is out, the failure
  // has `retry_after_ms`: the request may or may not have taken effect.
  void call(const HubCall& request, Done done);

  // Starts over from a new snapshot.
  void drop(const Error& why);

  LinkState state() const { return state_; }
  const Error& problem() const { return problem_; }
  const InputLimits& limits() const { return limits_; }
  Capability hub_capability() const { return hub_capability_; }

 private:
  void send(const HubCall& request, Done done);
  void on_frame(Json frame);
  void on_attach_reply(const Result<Json>& reply);
  void go_offline(const Error& why, LinkState state);

  Wire wire_;
  Listener listener_;
  LinkState state_ = LinkState::offline;
  Error problem_{.message = "not connected yet"};
  InputLimits limits_;
  Capability hub_capability_ = 0;
  Seq cursor_ = 0;
  int failures_ = 0;
  std::uint64_t last_id_ = 0;
  std::map<std::string, Done> pending_;
};

}  // namespace spoke::node
