#pragma once

#include <map>
#include <memory>

#include "node/daemon/local_caller.hpp"
#include "shared/config/settings.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::node {

void declare_settings(Settings& settings, NodeSettings& values);

// The node: one for each home, in every workspace that the home has joined.
class Daemon {
 public:
  // Null if this home's node is already running.
  static Result<std::unique_ptr<Daemon>> start(net::EventLoop& loop, const Home& home,
                                               const NodeSettings& settings);

  Daemon(net::EventLoop& loop, Home home, const NodeSettings& settings,
         std::unique_ptr<FileLock> lock, std::unique_ptr<sql::Database> db);

  // Brings the workspaces in line with the database, which commands write to directly.
  void reload();

  Result<Workspace*> workspace(const std::optional<std::string>& label);
  NodeStatus status();
  ConnectedSessions sessions() const;
  const Machine& machine() const { return machine_; }
  bool is_owner(const std::string& token) const;
  std::optional<LocalCaller> run_with(const std::string& token) const;
  std::optional<LocalCaller> agent_or_run_with(const std::string& token) const;

  void request_stop() { stop_requested_ = true; }
  bool stop_requested() const { return stop_requested_; }

  // Runs the loop until every run has been ended and, if the hub is there, reported; and until
  // whoever is sending a message has an answer.
  void stop();

 private:
  Result<> listen();
  void prune();
  void watch_disk();

  Home home_;
  std::unique_ptr<FileLock> lock_;
  std::unique_ptr<sql::Database> db_;
  Checkouts checkouts_;
  SandboxCheck sandbox_;
  Machine machine_;
  std::string token_;
  std::map<NodeId, std::unique_ptr<Workspace>> workspaces_;
  std::unique_ptr<net::HttpServer> server_;
  net::Timer prune_;
  net::Timer disk_watch_;
  bool disk_works_ = true;
  bool stop_requested_ = false;
};

}  // namespace spoke::node
