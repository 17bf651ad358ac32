#pragma once

#include <functional>
#include <memory>

#include "node/share/tunnel.hpp"
#include "node/state/home.hpp"
#include "node/state/memberships.hpp"
#include "shared/base/deadline.hpp"

namespace spoke::node {

// What a running `spoke share` writes to disk, for `--status` and `--stop`.
struct ShareState {
  bool sharing = false;
  std::optional<std::string> url;  // Absent while the tunnel is not up.
  std::optional<std::int64_t> pid;
  std::optional<TimePoint> until;
  std::optional<Error> problem;
  bool watching = false;  // Its cloudflared is someone else's, and outlives it.
  bool moved = false;     // The URL is not the one that this home last shared.
  std::optional<std::string> beacon;
};
BOOST_DESCRIBE_STRUCT(ShareState, (), (sharing, url, pid, until, problem, watching, moved, beacon))

// The sharing process must not call this: testing its own file lock would release it.
ShareState load_share_state(const Home& home);
Result<> request_share_stop(const Home& home);

std::string_view share_ended_message(bool watching);

// Held by the one `spoke share` of a home.
Result<std::unique_ptr<FileLock>> take_share_lock(const Home& home);

// Keeps a tunnel's URL leased to the hub for as long as the tunnel is up.
class ShareSupervisor {
 public:
  using StartTunnel = std::function<Result<std::unique_ptr<Tunnel>>(Tunnel::Handlers)>;
  using OnUrl = std::function<void(const ShareState& state, bool first)>;

  ShareSupervisor(net::EventLoop& loop, const Home& home, Membership hub, bool watching,
                  const std::string& beacon, OnUrl on_url);

  // Runs the loop until the tunnel gives up, `until` or `should_stop`; and then until it is gone.
  Result<> run(const StartTunnel& start, std::optional<TimePoint> until,
               const std::function<bool()>& should_stop);

 private:
  void on_up(const std::string& url);
  void on_down(const Error& why);
  void tick();
  void renew();
  Result<> update_lease();
  void save_state();

  net::EventLoop& loop_;
  const Home& home_;
  Membership hub_;
  bool watching_;
  std::optional<std::string> beacon_;
  OnUrl on_url_;
  ShareState state_;
  std::string announced_;
  std::optional<Error> failure_;
  Deadline renewal_;
  bool hub_is_unreachable_ = false;
  bool told_to_stop_ = false;
  net::Timer ticker_;
};

}  // namespace spoke::node
