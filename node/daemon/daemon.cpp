#include "node/daemon/daemon.hpp"

#include "node/daemon/local_api.hpp"
#include "node/state/disk.hpp"
#include "node/state/schema.hpp"
#include "shared/crypto/key.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr Duration kStopTimeout = std::chrono::seconds(10);
constexpr Duration kCloseGrace = std::chrono::milliseconds(50);
constexpr Duration kPrunePeriod = std::chrono::hours(24);
constexpr Duration kDiskPeriod = std::chrono::seconds(5);

}  // namespace

void declare_settings(Settings& settings, NodeSettings& values) {
  settings.add("heartbeat", values.heartbeat, "Three of these without a word end a connection");
  settings.add("silence-timeout", values.silence_timeout, "How long a run may be silent");
  settings.add("run-timeout", values.run_timeout, "How long a run may take in all");
  CheckoutLimits& idle = values.idle_checkouts;
  settings.add("idle-checkouts", idle.count, 0, "How many checkouts to keep between runs");
  settings.add("idle-checkouts-mib", idle.mebibytes, 0, "How many MiB those may take in all");
  settings.add("idle-checkouts-age", idle.age, "How long to keep one of them");
  settings.add("warm-processes", values.warm.count, 0, "How many idle agent CLIs to keep");
  settings.add("warm-age", values.warm.age, "How long one of them waits for a follow-up");
}

Result<std::unique_ptr<Daemon>> Daemon::start(net::EventLoop& loop, const Home& home,
                                              const NodeSettings& settings) {
  SPOKE_CHECK(open_state(home));
  auto db = std::make_unique<sql::Database>(holding_writes(sql::open_sqlite(home.database())));
  SPOKE_TRY(lock, FileLock::try_take(home.node_lock()));
  if (!lock) return nullptr;
  std::filesystem::remove(home.node_address());
  prepare_to_serve();
  auto daemon = std::make_unique<Daemon>(loop, home, settings, std::move(lock), std::move(db));
  SPOKE_CHECK(daemon->listen());
  daemon->reload();
  daemon->prune();
  daemon->watch_disk();
  // Last, because whoever finds this file takes the node to be ready.
  const NodeAddress address{daemon->machine_.local_url, daemon->token_,
                            daemon->machine_.local_fingerprint, spoke_version()};
  SPOKE_CHECK(write_file(home.node_address(), as_json_text(address).text));
  return daemon;
}

Daemon::Daemon(net::EventLoop& loop, Home home, const NodeSettings& settings,
               std::unique_ptr<FileLock> lock, std::unique_ptr<sql::Database> db)
    : home_(std::move(home)),
      lock_(std::move(lock)),
      db_(std::move(db)),
      checkouts_(loop, *db_, home_, settings.idle_checkouts),
      machine_{loop, home_, *db_, settings, checkouts_, sandbox_},
      token_(new_secret("spl")),
      prune_(loop),
      disk_watch_(loop) {}

Result<> Daemon::listen() {
  const auto listen_on = [this](std::uint16_t port) {
    return net::HttpServer::listen(
        machine_.loop, {"127.0.0.1", port}, nullptr,
        [this](const net::Exchange& exchange) { serve_local_api(*this, exchange); });
  };
  const std::uint16_t usual = last_local_port(*db_);
  auto server = listen_on(usual);
  if (!server) server = listen_on(0);
  SPOKE_CHECK(server);
  server_ = std::move(*server);
  const std::string key = new_private_key();
  SPOKE_TRY(tls, net::server_tls(self_signed_certificate(key, "IP:127.0.0.1"), key));
  server_->use_tls(tls);
  machine_.local_fingerprint = net::tls_fingerprint(tls);
  if (server_->endpoint().port != usual) save_local_port(*db_, server_->endpoint().port);
  machine_.local_url = "http://" + to_string(server_->endpoint());
  return {};
}

void Daemon::reload() {
  const auto memberships = load_memberships(*db_);
  std::erase_if(workspaces_, [&](const auto& entry) {
    return std::ranges::find(memberships, entry.first, &Membership::node_id) == memberships.end();
  });
  for (const Membership& membership : memberships) {
    auto& workspace = workspaces_[membership.node_id];
    if (workspace) workspace->update(membership);
    if (!workspace) workspace = std::make_unique<Workspace>(machine_, membership);
  }
}

Result<Workspace*> Daemon::workspace(const std::optional<std::string>& label) {
  SPOKE_TRY(membership, choose_membership(*db_, label));
  if (!workspaces_.contains(membership.node_id)) reload();
  return workspaces_.at(membership.node_id).get();
}

NodeStatus Daemon::status() {
  NodeStatus status{true, spoke_version(), home_.root().string(), process_id()};
  status.has_anthropic_key = !current_environment()["ANTHROPIC_API_KEY"].empty();
  if (const auto disk = check_disk(home_, *db_); !disk) status.problem = disk.error();
  for (const Membership& membership : load_memberships(*db_)) {
    if (const auto found = workspace(membership.label))
      status.workspaces.push_back((*found)->status());
  }
  return status;
}

ConnectedSessions Daemon::sessions() const {
  ConnectedSessions all;
  for (const auto& [id, workspace] : workspaces_) {
    for (const LocalAgent& agent : workspace->agents().all()) {
      const auto session = workspace->terminals().session_of(agent.id);
      if (session) {
        all.sessions.push_back({agent.id, *session});
      } else if (workspace->presence().connection_of(agent.id)) {
        all.sessions.push_back({agent.id, "", session.error()});
      }
    }
  }
  return all;
}

bool Daemon::is_owner(const std::string& token) const {
  return digest(token) == digest(token_);
}

std::optional<LocalCaller> Daemon::run_with(const std::string& token) const {
  for (const auto& [id, workspace] : workspaces_) {
    if (const auto run = workspace->runner().run_with(token)) {
      return LocalCaller{workspace.get(), ActingAs{.run_id = run}};
    }
  }
  return std::nullopt;
}

std::optional<LocalCaller> Daemon::agent_or_run_with(const std::string& token) const {
  for (const auto& [id, workspace] : workspaces_) {
    if (const auto agent = workspace->agents().with_mcp_token(token)) {
      return LocalCaller{workspace.get(), ActingAs{.agent_id = agent}};
    }
  }
  return run_with(token);
}

void Daemon::prune() {
  prune_journal(*db_, home_);
  prune_receipts(*db_);
  checkouts_.sweep();
  prune_.after(kPrunePeriod, [this] { prune(); });
}

void Daemon::watch_disk() {
  const auto disk = check_disk(home_, *db_);
  if (std::exchange(disk_works_, disk.has_value()) != disk.has_value()) {
    disk ? log::info("the disk has room again")
         : log::warn("{}; the node refuses new work", disk.error().message);
  }
  disk_watch_.after(kDiskPeriod, [this] { watch_disk(); });
}

void Daemon::stop() {
  stop_requested_ = true;
  server_.reset();
  for (const auto& [id, workspace] : workspaces_) workspace->runner().stop();
  const auto is_done = [](const auto& entry) {
    Workspace& workspace = *entry.second;
    if (workspace.outbox().has_senders()) return false;
    const bool online = workspace.hub().is_online();
    return online ? workspace.runner().idle() : !workspace.runner().has_processes();
  };
  machine_.loop.run_until([&] { return std::ranges::all_of(workspaces_, is_done); }, kStopTimeout);
  for (const auto& [id, workspace] : workspaces_) workspace->outbox().release_senders();
  workspaces_.clear();
  std::ignore = check_disk(home_, *db_);
  machine_.loop.run_until([] { return false; }, kCloseGrace);
  std::filesystem::remove(home_.node_address());
  log::info("the node has stopped");
}

}  // namespace spoke::node
