#pragma once

#include "node/providers/openclaw/gateway_calls.hpp"
#include "node/providers/provider.hpp"
#include "shared/net/address.hpp"

namespace spoke::node {

// Gives an OpenClaw dialogue its sockets and its time. The turn finishes once its socket is closed.
std::unique_ptr<ActiveTurn> start_gateway_turn(net::EventLoop& loop, const net::Url& url,
                                               GatewayLogin login, const Turn& turn,
                                               TurnObserver& observer);

}  // namespace spoke::node
