#pragma once

#include "node/providers/common/cli.hpp"
#include "shared/net/address.hpp"

namespace spoke::node {

// An agent behind an OpenClaw gateway, which its owner runs.
extern const Provider kOpenClawProvider;
extern const Cli kOpenClawCli;

// Refuses an address that would carry the token in the clear, or that holds one.
Result<net::Url> parse_gateway_url(std::string_view text);

// The NAME in a session key, `agent:NAME:REST`. Empty for anything else.
std::string openclaw_agent_of(std::string_view session);

}  // namespace spoke::node
