#include "node/providers/openclaw/openclaw.hpp"

#include <fmt/core.h>

#include "node/providers/openclaw/gateway_turn.hpp"
#include "shared/base/text.hpp"
#include "shared/os/token_file.hpp"

namespace spoke::node {
namespace {

// Its permission modes cover files and commands, but not the web, its channels or other sessions.
Result<> check_level(Level level) {
  if (level != Level::read && level != Level::write) return {};
  return fail(Errc::forbidden,
              fmt::format("OpenClaw cannot run at level `{}`: its gateway decides what its tools "
                          "may do, and Spoke cannot narrow that",
                          name_of(level)),
              "its owner can give `full` with `--owner full` or `spoke agent allow`");
}

Result<> check_session_id(std::string_view id) {
  if (!openclaw_agent_of(id).empty() && printable_line(id) == id) return {};
  return implausible_session_id(kOpenClawCli, id,
                                "use a key from `openclaw sessions`, such as agent:main:main");
}

// Everyone in the thread reads a failure, so it does not name the file.
Result<std::string> gateway_token(const Turn& turn) {
  if (turn.server.token_file.empty()) {
    return variable(turn.launch.environment, "OPENCLAW_GATEWAY_TOKEN");
  }
  if (auto token = read_token_file(turn.server.token_file)) return token;
  return fail(Errc::unavailable, "the file with the OpenClaw gateway's token cannot be read",
              "its owner can name another with `spoke agent edit NAME --token-file FILE`");
}

StartedTurn start(net::EventLoop& loop, const Turn& turn, TurnObserver& observer) {
  SPOKE_CHECK(check_turn(kOpenClawProvider, turn));
  SPOKE_TRY(url, parse_gateway_url(turn.server.url));
  SPOKE_TRY(token, gateway_token(turn));
  SPOKE_TRY(device, GatewayKey::load(turn.spoke_home));
  return start_gateway_turn(loop, url, {device, token}, turn, observer);
}

}  // namespace

const Cli kOpenClawCli{.title = "OpenClaw",
                       .how_to_sign_in =
                           "give the agent the gateway's token with --token-file, and approve this "
                           "node if `openclaw devices list` shows it waiting"};

const Provider kOpenClawProvider{.name = "openclaw",
                                 .has_sessions = true,
                                 .confinement = Confinement::impossible,
                                 .check_level = check_level,
                                 .check_session_id = check_session_id,
                                 .inspect_session = unknown_session,
                                 .diagnose = nothing_to_diagnose,
                                 .start = start};

Result<net::Url> parse_gateway_url(std::string_view text) {
  auto url = net::parse_url(text);
  if (!url || !url->user_info.empty() || text.find_first_of("?#") != std::string_view::npos) {
    return fail(Errc::invalid_request, "an OpenClaw agent needs its gateway's address, and no more",
                "as in `--url ws://127.0.0.1:18789`; the token goes in a file, for --token-file");
  }
  if (url->secure || net::is_loopback(url->endpoint.host)) return url;
  return fail(Errc::invalid_request, "the OpenClaw gateway's address is not encrypted",
              "use wss://, or a tunnel: plain ws:// is only for a gateway on this machine");
}

std::string openclaw_agent_of(std::string_view session) {
  const auto parts = split(session, ":");
  return parts.size() >= 3 && parts[0] == "agent" ? parts[1] : "";
}

}  // namespace spoke::node
