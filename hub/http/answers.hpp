#pragma once

#include "shared/net/http_server.hpp"

// What the hub's HTTP routes and WebSockets have in common when they answer.
namespace spoke::hub {

void answer(const net::Exchange& exchange, const Result<Json>& result);
void refuse(const net::Exchange& exchange, const Error& error);

// Refuses a request that does not ask for a WebSocket. `opened` is called only if one opens.
void open_websocket(const net::Exchange& exchange, const net::WebSocketOptions& options,
                    std::function<void(std::shared_ptr<net::WebSocket>)> opened);

}  // namespace spoke::hub
