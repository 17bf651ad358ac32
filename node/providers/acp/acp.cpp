#include "node/providers/acp/acp.hpp"

#include "node/providers/common/json_child.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

// The protocol leaves the form of an id to the agent, and some count from 1.
Result<> check_session_id(std::string_view id) {
  if (!id.empty() && printable_line(id) == id) return {};
  return implausible_session_id(kAcpCli, id, "use the id from the agent's own list of sessions");
}

// In a folder that it does not trust, Gemini CLI starts no MCP server, Spoke's included. Trust also
// has it load the folder's settings, so the run gives it only where there are none. Where a run
// could have written them, not even the owner's trust counts.
void decide_gemini_trust(const Turn& turn, Environment& environment) {
  constexpr const char* kTrust = "GEMINI_CLI_TRUST_WORKSPACE";
  // It takes variables from the nearest .env, however far up. The owner's home is their own.
  const Path home = real_path(variable(environment, "HOME"));
  const bool has_settings = std::ranges::any_of(
      with_parents(real_path(turn.launch.directory), home),
      [](const Path& each) { return path_exists(each / ".gemini") || path_exists(each / ".env"); });
  if (!has_settings) environment.emplace(kTrust, "true");
  if (has_settings && turn.isolation) environment[kTrust] = "false";
}

StartedTurn start(net::EventLoop& loop, const Turn& turn, TurnObserver& observer) {
  SPOKE_CHECK(check_turn(kAcpProvider, turn));
  if (turn.launch.command.empty()) {
    return fail(Errc::invalid_request, "an ACP agent needs a command",
                "give it after `--`, as in `-- gemini --acp`");
  }
  Launch launch = kAcpCli.launch(turn, {});
  decide_gemini_trust(turn, launch.environment);
  return start_json_child(
      loop, kAcpCli, launch, turn.startup_limit,
      [&](Wire& wire) { return acp_dialogue({}, turn, wire); }, observer);
}

}  // namespace

const Cli kAcpCli{.title = "the ACP agent",
                  .how_to_install = "install it, or correct the agent's command",
                  .how_to_sign_in = "start it in a terminal and sign in"};

const Provider kAcpProvider{.name = "acp",
                            .has_sessions = true,
                            .check_level = any_level,
                            .check_session_id = check_session_id,
                            .inspect_session = unknown_session,
                            .diagnose = nothing_to_diagnose,
                            .start = start};

}  // namespace spoke::node
