#include "node/daemon/codex_terminals.hpp"

#include "node/daemon/discovery.hpp"
#include "node/providers/codex/codex.hpp"
#include "node/providers/common/owner_settings.hpp"
#include "shared/base/lists.hpp"

namespace spoke::node {
namespace {

// What Codex calls itself over MCP, and so what its agents were discovered as.
constexpr const char* kCodexClient = "codex-mcp-client";

}  // namespace

void CodexTerminals::watch(const LocalAgent& agent) {
  if (agent.settings.provider != kCodexProvider.name) return;
  const Path home = codex_home(environment_of(agent.settings));
  if (home.empty()) return;
  const auto on_loop = lifetime_.guard(
      [this, home](const CodexWatcher::Sighting& sighting) { on_report(home, sighting); });
  const auto report = [&loop = workspace_.machine().loop,
                       on_loop](const CodexWatcher::Sighting& sighting) {
    loop.post(std::bind_front(on_loop, sighting));
  };
  watchers_.try_emplace(home, home, kSessionHeartbeat, report).first->second.ring();
}

void CodexTerminals::on_report(const Path& home, const CodexWatcher::Sighting& sighting) {
  const std::string connection = "codex:" + std::to_string(sighting.port);
  const std::shared_ptr<TerminalBridge>& bridge = sighting.bridge;
  OpenTerminals& terminals = workspace_.terminals();
  SessionCall call{.connection = connection,
                   .client = kCodexClient,
                   .provider = std::string(kCodexProvider.name)};
  if (const auto tied = tied_.find(connection); tied != tied_.end())
    call.agent_id = tied->second.agent;
  const Result<Screen> screen = bridge->screen();
  if (!screen) {
    // The terminal is still open, so it keeps its agent and its request.
    if (!call.agent_id || !terminals.is_open(connection)) return;
    workspace_.presence().touch(*call.agent_id, connection);
    return terminals.report(connection, *call.agent_id, bridge->state());
  }
  call.session = screen->session;
  call.directory = screen->directory.string();
  const auto agent = screen->closed ? std::nullopt : recognise_agent(workspace_, call);
  // After a restart, an agent seems free until its own terminal has reported.
  const bool is_elsewhere =
      agent && contains(sighting.other_sessions, agent->settings.session.value_or(""));
  if (!agent || agent->settings.archived || is_elsewhere) {
    // Its last turn may have ended well.
    if (call.agent_id) terminals.report(connection, *call.agent_id, bridge->state());
    return untie(connection);
  }
  const bool was_open = terminals.is_open(connection);
  tied_[connection] = {agent->id, call.session, bridge};
  workspace_.presence().touch(agent->id, connection);
  const TerminalState state = bridge->state();
  terminals.report(connection, agent->id, state);
  workspace_.wake_ups().on_report(agent->id, state);
  if (!was_open) deliver(home, connection, bridge).then([](const Result<>&) {});
  // This moves the agent on to the session that is now on screen.
  call.variables = agent->settings.variables;
  discover_agent(workspace_, call).then([](const Result<LocalAgent>&) {});
}

void CodexTerminals::untie(const std::string& connection) {
  tied_.erase(connection);
  workspace_.terminals().close(connection);
  workspace_.presence().leave(connection);
}

Async<> CodexTerminals::deliver(Path home, std::string connection,
                                std::shared_ptr<TerminalBridge> bridge) {
  NextDeliveryParams params{connection};
  while (true) {
    SPOKE_AWAIT(next, workspace_.terminals().next(params));
    params.known.reset();
    if (next.delivery) params.known = next.delivery->run_id;
    bridge->want(next.delivery);
    watchers_.at(home).ring();
  }
}

bool CodexTerminals::take_over(SessionCall& call) const {
  if (call.provider != kCodexProvider.name) return false;
  for (const auto& [connection, tied] : tied_) {
    // Only a tool call shows its session.
    const bool is_its = call.session ? call.session == tied.session : call.agent_id == tied.agent;
    if (!is_its) continue;
    call.connection = connection;
    call.agent_id = tied.agent;
    call.woken_by = tied.bridge->cause_of_turn();
    return true;
  }
  return false;
}

}  // namespace spoke::node
