#pragma once

#include <memory>

#include "node/daemon/daemon.hpp"
#include "node/process/process.hpp"
#include "node/state/home.hpp"

namespace spoke::node {

struct LocalHubOptions {
  std::string listen = "127.0.0.1:7443";
  std::string http_listen = "127.0.0.1:7480";
  std::string public_url;
  std::optional<std::string> name;
  bool is_for_share = false;  // The share then says what beacon it has, whatever SPOKE_BEACON does.
  NodeSettings node;
  std::string default_name;               // The admin's handle on a new hub, unless `name` is set.
  std::function<Result<>()> reload_node;  // Called if the home's node is already running.
};

void declare_settings(Settings& settings, LocalHubOptions& options);

// The home has the data of a `spoke up`, which is not running.
bool own_hub_is_stopped(const Home& home);

// One person's own hub: `spoke-hub` as a child that cannot outlive us, with its data in the home,
// and the home's node, which is joined to it as admin.
class LocalHub {
 public:
  LocalHub(net::EventLoop& loop, const Home& home) : loop_(loop), home_(home) {}
  LocalHub(const LocalHub&) = delete;
  LocalHub& operator=(const LocalHub&) = delete;
  ~LocalHub() = default;

  // Runs the loop until both are ready.
  Result<> start(const LocalHubOptions& options, const net::StopSignal& signal);

  // Joins, as admin, a hub that something else runs on the home's data. Starts nothing.
  Result<> adopt(const LocalHubOptions& options);

  const Membership& membership() const { return membership_; }
  const std::string& http_url() const { return http_url_; }

  // The hub has ended, or the node has been told to.
  bool ended() const;

  // Fails if the hub had ended by itself.
  Result<> stop();

 private:
  Result<Json> start_hub(const LocalHubOptions& options, const net::StopSignal& signal);
  Result<Membership> join(const std::string& url, const std::string& name, bool has_admin);
  Result<Launch> hub_command(std::vector<std::string> arguments) const;

  net::EventLoop& loop_;
  const Home& home_;
  std::unique_ptr<Process> hub_;
  std::string hub_stdout_;
  std::string hub_stderr_;
  std::optional<Exit> hub_exit_;
  std::unique_ptr<Daemon> daemon_;
  Membership membership_;
  std::string http_url_;
};

}  // namespace spoke::node
