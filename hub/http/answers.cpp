#include "hub/http/answers.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "shared/base/text.hpp"

namespace spoke::hub {

void answer(const net::Exchange& exchange, const Result<Json>& result) {
  exchange->respond(net::json_response(result));
}

void refuse(const net::Exchange& exchange, const Error& error) {
  answer(exchange, fail(error));
}

void open_websocket(const net::Exchange& exchange, const net::WebSocketOptions& options,
                    std::function<void(std::shared_ptr<net::WebSocket>)> opened) {
  const net::HttpRequest& request = exchange->request();
  if (lower_ascii(request.header("upgrade")) != "websocket") {
    return refuse(exchange, {Errc::invalid_request,
                             fmt::format("/{} is a WebSocket", request.target.segments.at(0))});
  }
  exchange->upgrade(options,
                    [opened = std::move(opened)](Result<std::shared_ptr<net::WebSocket>> socket) {
                      if (socket) opened(std::move(*socket));
                    });
}

}  // namespace spoke::hub
