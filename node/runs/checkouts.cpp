#include "node/runs/checkouts.hpp"

#include <fmt/core.h>

#include "node/isolation/mirror.hpp"
#include "node/isolation/paths.hpp"
#include "shared/crypto/content.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kKeyLength = 20;

const std::string kWork =
    "SELECT node_id, agent_id, thread_id, owed_run, used_at, confined, changed, unsaved, "
    "cache_bytes, saved_bytes FROM checkouts ";
const std::string kThisOne = "WHERE node_id = $1 AND agent_id = $2 AND thread_id = $3";

struct AgentKey {
  NodeId node;
  PrincipalId agent;
};
BOOST_DESCRIBE_STRUCT(AgentKey, (), (node, agent))

// The ids come from a hub, and must not choose where we write.
std::string key_of(const std::string& ids) {
  Sha256 hash;
  hash.add(ids);
  return hash.hex().substr(0, kKeyLength);
}

Result<std::set<Path>> mirrors_in_use(const Path& threads) {
  std::set<Path> mirrors;
  for (const Path& each : entries_of(threads)) {
    SPOKE_TRY(record, read_record({each}));
    if (record) mirrors.emplace(record->mirror);
  }
  return mirrors;
}

}  // namespace

Checkouts::Checkouts(net::EventLoop& loop, sql::Database& db, const Home& home,
                     CheckoutLimits limits)
    : db_(db), root_(real_path(home.isolation_directory())), limits_(limits), emptying_(loop) {}

ThreadFiles Checkouts::files_of(const ThreadCheckout& work) const {
  return {root_ / "threads" /
          key_of(fmt::format("{} {} {}", work.node_id.value, work.agent_id.value,
                             work.thread_id.value))};
}

Path Checkouts::state_of(const NodeId& node, const PrincipalId& agent) const {
  return root_ / "agents" / key_of(node.value + " " + agent.value);
}

ThreadCheckout Checkouts::begin(const NodeId& node, const Run& run) {
  db_.run(
      "INSERT INTO checkouts (node_id, agent_id, thread_id, owed_run, used_at) "
      "VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO UPDATE SET owed_run = $4, used_at = $5",
      node, run.agent_id, run.thread_id, run.id, current_time());
  return db_.get<ThreadCheckout>(kWork + kThisOne, node, run.agent_id, run.thread_id);
}

void Checkouts::save(const ThreadCheckout& work) {
  db_.run(
      "UPDATE checkouts SET owed_run = $4, used_at = $5, confined = $6, changed = $7, "
      "cache_bytes = $8, saved_bytes = $9, unsaved = $10 " +
          kThisOne,
      work.node_id, work.agent_id, work.thread_id, work.owed_run, work.used_at, work.confined,
      work.changed, work.cache_bytes, work.saved_bytes, work.unsaved);
}

std::vector<ThreadCheckout> Checkouts::all() const {
  return db_.all<ThreadCheckout>(
      kWork +
      "WHERE owed_run IS NOT NULL OR cache_bytes IS NOT NULL OR changed ORDER BY used_at DESC");
}

std::vector<ThreadCheckout> Checkouts::owed(const NodeId& node) const {
  return db_.all<ThreadCheckout>(kWork + "WHERE node_id = $1 AND owed_run IS NOT NULL", node);
}

void Checkouts::sweep(Sweep which, std::function<void()> done) {
  for (const ThreadCheckout& work : db_.all<ThreadCheckout>(
           kWork + "WHERE node_id NOT IN (SELECT node_id FROM memberships) OR (owed_run IS NULL "
                   "AND (node_id, agent_id) NOT IN (SELECT node_id, id FROM agents))")) {
    forget(work);
  }
  for (const ThreadCheckout& work : all()) {
    if (which == Sweep::idle_and_saved && !work.owed_run) clear(work);
  }
  throw_away_states();
  trim_to(which == Sweep::over_limits ? limits_ : CheckoutLimits{0, 0, {}}, std::move(done));
}

void Checkouts::trim_to(const CheckoutLimits& limits, std::function<void()> done) {
  std::int64_t count = 0;
  std::int64_t bytes = 0;
  for (ThreadCheckout& work : db_.all<ThreadCheckout>(
           kWork + "WHERE owed_run IS NULL AND cache_bytes IS NOT NULL ORDER BY used_at DESC")) {
    if (work.unsaved && work.used_at + limits_.age > current_time()) continue;
    if (count < limits.count && (bytes + *work.cache_bytes) / kMiB < limits.mebibytes &&
        work.used_at + limits.age > current_time()) {
      ++count;
      bytes += *work.cache_bytes;
    } else if (work.changed) {
      throw_away(files_of(work).cache());
      work.cache_bytes.reset();
      save(work);
    } else {
      clear(work);
    }
  }
  mirror_grace_ = limits.age;
  waiting_.push_back(std::move(done));
  if (!emptying_.busy()) empty_trash();
}

void Checkouts::forget(const ThreadCheckout& work) {
  throw_away(files_of(work).root);
  db_.run("DELETE FROM checkouts " + kThisOne, work.node_id, work.agent_id, work.thread_id);
}

// The row stays, because the thread's session may still hold a confined run's prompts.
void Checkouts::clear(ThreadCheckout work) {
  throw_away(files_of(work).root);
  work.changed = work.unsaved = false;
  work.cache_bytes.reset();
  work.saved_bytes = 0;
  save(work);
}

// In one step, so that a run which starts now finds all of it or none.
void Checkouts::throw_away(const Path& path) const {
  if (!path_exists(path)) return;
  std::error_code error;
  std::filesystem::create_directories(root_ / "trash", error);
  std::filesystem::rename(path, root_ / "trash" / new_id("old"), error);
  if (error) log::warn("cannot clean up {}: {}", path.string(), error.message());
}

void Checkouts::throw_away_states() const {
  std::set<Path> wanted;
  for (const auto& [node, agent] :
       db_.all<AgentKey>("SELECT node_id AS node, id AS agent FROM agents UNION "
                         "SELECT node_id, agent_id FROM checkouts WHERE owed_run IS NOT NULL")) {
    wanted.insert(state_of(node, agent));
  }
  for (const Path& state : entries_of(root_ / "agents")) {
    if (!wanted.contains(state)) throw_away(state);
  }
}

void Checkouts::empty_trash() {
  emptying_.start(
      [this, grace = mirror_grace_](const std::stop_token& stop) -> Result<> {
        for (const Path& old : entries_of(root_ / "trash")) {
          if (!stop.stop_requested()) discard_tree(old);
        }
        const std::scoped_lock lock(mirrors_mutex_);
        SPOKE_TRY(in_use, mirrors_in_use(root_ / "threads"));
        prune_mirrors(mirrors(), in_use, grace);
        return {};
      },
      [this, served = std::exchange(waiting_, {})](const Result<>& emptied) {
        if (!emptied) log::warn("cannot clean up checkouts: {}", emptied.error().message);
        if (!waiting_.empty()) empty_trash();
        for (const auto& done : served) {
          if (done) done();
        }
      });
}

}  // namespace spoke::node
