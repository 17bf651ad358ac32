#include "node/daemon/wake_ups.hpp"

#include "node/runs/run_services.hpp"
#include "shared/api/runs.hpp"

namespace spoke::node {
namespace {

// The oldest make room. Those of a session that has closed go no other way.
constexpr std::int64_t kMostOwedWakeUps = 256;

// Each holds one of the waits that the hub allows this node. The rest wait their turn.
constexpr std::size_t kMostWatchedRuns = 32;
constexpr std::int64_t kWatchMs = 25'000;
constexpr Duration kWatchRetryPause = std::chrono::seconds(2);

const std::string kThisWakeUp = "FROM wake_ups WHERE node_id = $1 AND run_id = $2 AND session = $3";

}  // namespace

void WakeUps::expect(const Asker& asker, SendParams& request) {
  if (!request.idempotency_key) request.idempotency_key = new_id("send");
  db_.run(
      "INSERT OR REPLACE INTO wake_ups (node_id, agent_id, session, idempotency_key) "
      "VALUES ($1, $2, $3, $4)",
      node_, asker.agent_id, asker.session, *request.idempotency_key);
  db_.run(
      "DELETE FROM wake_ups WHERE number IN (SELECT number FROM wake_ups WHERE node_id = $1 "
      "ORDER BY number DESC LIMIT -1 OFFSET $2)",
      node_, kMostOwedWakeUps);
}

void WakeUps::on_answered(const Request& request, const Result<Json>& answer) {
  if (!request.as || !request.as->agent_id) return;
  const auto key = decode<SendParams>(request.params).value_or(SendParams{}).idempotency_key;
  const std::string its = "WHERE node_id = $1 AND idempotency_key = $2";
  const auto asker = db_.one<Asker>("SELECT agent_id, session FROM wake_ups " + its, node_, key);
  if (!asker) return;
  const std::vector<Run> runs = decode_reply<Sent>(answer).value_or(Sent{}).runs;
  if (runs.empty() || !is_plain_id(runs.front().id.value) ||
      hub_.link().hub_capability() < kLiveCapability) {
    db_.run("DELETE FROM wake_ups " + its, node_, key);
    return;
  }
  db_.run("UPDATE wake_ups SET run_id = $3 " + its, node_, key, runs.front().id);
  watch_runs_of(*asker);
}

void WakeUps::on_report(const PrincipalId& agent, const TerminalState& state) {
  if (!state.session) return;
  const Asker asker{agent, *state.session};
  if (state.woken_for) forget(*state.woken_for, asker);
  watch_runs_of(asker);
}

void WakeUps::on_seen(const RunId& run, const SessionCall& call) {
  forget(run, {.session = call.session.value_or("")});
  terminals_.cancel_wake_up(call.connection, run);
}

void WakeUps::watch_runs_of(const Asker& asker) {
  for (const RunId& run : db_.all<RunId>(
           "SELECT run_id FROM wake_ups WHERE node_id = $1 AND agent_id = $2 AND session = $3 "
           "AND run_id IS NOT NULL ORDER BY number",
           node_, asker.agent_id, asker.session)) {
    if (watched_.size() >= kMostWatchedRuns) return;
    if (!watched_.insert(run).second) continue;
    watch(run, asker).then([this, run](const Result<>&) { watched_.erase(run); });
  }
}

Async<> WakeUps::watch(RunId run, Asker asker) {
  const ActingAs as{.agent_id = asker.agent_id};
  const WaitParams params{{run}, kWatchMs};
  while (where_due(run, asker)) {
    // A call would dial at once, and so cut the link's backoff short.
    if (!hub_.is_online()) {
      SPOKE_WAIT(hub_.pause(kWatchRetryPause));
      continue;
    }
    SPOKE_AWAIT_RESULT(found, hub_.call(api::kRunsWait, params, as));
    if (!found && !is_passing(found.error())) {
      forget(run, asker);
    } else if (!found) {
      SPOKE_WAIT(hub_.pause(kWatchRetryPause));
    } else if (const auto connection = where_due(run, asker); connection && has_ended(found->run)) {
      terminals_.wake(*connection, asker.session, run);
    }
  }
  co_return {};
}

bool WakeUps::is_owed(const RunId& run, const Asker& asker) const {
  return db_.one<int>("SELECT 1 " + kThisWakeUp, node_, run, asker.session).has_value();
}

std::optional<std::string> WakeUps::where_due(const RunId& run, const Asker& asker) const {
  const auto connection = terminals_.connection_of(asker.agent_id);
  const bool is_due =
      connection && terminals_.can_wake(*connection, asker.session, run) && is_owed(run, asker);
  return is_due ? std::optional(*connection) : std::nullopt;
}

// Every report names the terminal's last wake-up, so this looks before it takes a write lock.
void WakeUps::forget(const RunId& run, const Asker& asker) {
  if (is_owed(run, asker)) db_.run("DELETE " + kThisWakeUp, node_, run, asker.session);
}

}  // namespace spoke::node
