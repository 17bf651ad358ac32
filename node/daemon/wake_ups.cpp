#include "node/daemon/wake_ups.hpp"

#include "node/providers/common/json_view.hpp"
#include "node/runs/run_services.hpp"
#include "shared/api/runs.hpp"

namespace spoke::node {
namespace {

// Each holds one of the waits that the hub allows this node.
constexpr std::size_t kMostWatchedRuns = 32;
constexpr std::int64_t kWatchMs = 25'000;
constexpr Duration kWatchRetryPause = std::chrono::seconds(2);

}  // namespace

void WakeUps::on_tool_result(const PrincipalId& agent, const SessionCall& call,
                             const Json& result) {
  const RunId id{JsonView(result)["run"]["id"].text()};
  if (id.value.empty()) return;
  if (call.tool != "ask" || !call.session || call.one_shot.value_or(false)) return;
  if (hub_.link().hub_capability() < kLiveCapability || watched_.size() >= kMostWatchedRuns) return;
  watched_[id] = call.connection;
  watch(id, {agent, call.connection, *call.session}).then([this, id](const Result<>&) {
    watched_.erase(id);
  });
}

void WakeUps::on_seen(const RunId& run, const SessionCall& call) {
  const auto watched = watched_.find(run);
  if (watched != watched_.end() && watched->second == call.connection) watched_.erase(watched);
  // The wake-up's own turn goes on, so that what it asks is counted against the chain.
  if (call.woken_by != run) terminals_.cancel_wake_up(call.connection, run);
}

Async<> WakeUps::watch(RunId run, Asker asker) {
  const ActingAs as{.agent_id = asker.agent};
  const WaitParams params{{run}, kWatchMs};
  // A session's first tool call can come just before its terminal's first report.
  if (!terminals_.is_open(asker.connection)) SPOKE_WAIT(hub_.pause(kWatchRetryPause));
  while (watched_.contains(run) && terminals_.is_open(asker.connection)) {
    // A call would dial at once, and so cut the link's backoff short.
    if (!hub_.is_online()) {
      SPOKE_WAIT(hub_.pause(kWatchRetryPause));
      continue;
    }
    SPOKE_AWAIT_RESULT(found, hub_.call(api::kRunsWait, params, as));
    if (!found && !is_passing(found.error())) break;
    if (!found) SPOKE_WAIT(hub_.pause(kWatchRetryPause));
    if (found && has_ended(found->run) && watched_.erase(run) > 0) {
      terminals_.wake(asker.connection, asker.session, run);
    }
  }
  co_return {};
}

}  // namespace spoke::node
