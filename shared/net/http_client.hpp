#pragma once

#include "shared/api/limits.hpp"
#include "shared/net/websocket.hpp"

// Requests on a connection that `dial` has opened, so that several can go to the very same server.
namespace spoke::net {

// Many proxies and firewalls refuse a request that has none.
std::string user_agent();

// `done` is called once, later, and within a fixed deadline. The connection stays open.
void post(std::shared_ptr<Stream> stream, const Url& url, const Headers& headers, std::string body,
          std::function<void(Result<HttpResponse>)> done,
          std::int64_t most_reply_bytes = kMaxReplyBytes);

// A refusal in Spoke's form comes back as that error.
void upgrade_to_websocket(std::shared_ptr<Stream> stream, const Url& url, const Headers& headers,
                          const WebSocketOptions& options, OnWebSocket done);

}  // namespace spoke::net
