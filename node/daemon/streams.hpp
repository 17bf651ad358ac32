#pragma once

#include "node/daemon/local_caller.hpp"
#include "shared/net/http_server.hpp"

// The local methods that stream: each keeps its response open, and writes a StreamLine whenever it
// has news. They outlast the hub's absences, so a command need not ask again.
namespace spoke::node {

void stream_ask(const LocalCaller& caller, const AskParams& params, const net::Exchange& exchange);
void stream_events(const LocalCaller& caller, const FollowParams& params,
                   const net::Exchange& exchange);

}  // namespace spoke::node
