#include "node/daemon/codex_terminals.hpp"

#include "node/daemon/discovery.hpp"
#include "node/providers/codex/codex.hpp"
#include "node/providers/common/owner_settings.hpp"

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
      [this, home](std::uint16_t port, const std::shared_ptr<TerminalBridge>& bridge) {
        on_report(home, port, bridge);
      });
  const auto report = [&loop = workspace_.machine().loop, on_loop](
                          std::uint16_t port, const std::shared_ptr<TerminalBridge>& bridge) {
    loop.post(std::bind_front(on_loop, port, bridge));
  };
  watchers_.try_emplace(home, home, kSessionHeartbeat, report).first->second.ring();
}

void CodexTerminals::on_report(const Path& home, std::uint16_t port,
                               const std::shared_ptr<TerminalBridge>& bridge) {
  const std::string connection = "codex:" + std::to_string(port);
  OpenTerminals& terminals = workspace_.terminals();
  const Screen screen = bridge->screen().value_or(Screen{.closed = true});
  SessionCall call{.connection = connection,
                   .client = kCodexClient,
                   .provider = std::string(kCodexProvider.name),
                   .session = screen.session,
                   .directory = screen.directory.string()};
  if (const auto tied = tied_.find(connection); tied != tied_.end())
    call.agent_id = tied->second.agent;
  const auto agent = screen.closed ? std::nullopt : recognise_agent(workspace_, call);
  if (!agent || agent->settings.archived) {
    // Its last turn may have ended well.
    if (call.agent_id) terminals.report(connection, *call.agent_id, bridge->state());
    return untie(connection);
  }
  const bool was_open = terminals.is_open(connection);
  tied_[connection] = {agent->id, bridge};
  workspace_.presence().touch(agent->id, connection);
  terminals.report(connection, agent->id, bridge->state());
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
    const bool is_its =
        call.session ? call.session == tied.bridge->state().session : call.agent_id == tied.agent;
    if (!is_its) continue;
    call.connection = connection;
    call.agent_id = tied.agent;
    call.woken_by = tied.bridge->cause_of_turn();
    return true;
  }
  return false;
}

}  // namespace spoke::node
