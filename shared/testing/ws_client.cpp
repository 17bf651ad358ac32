#include "shared/testing/ws_client.hpp"

#include "shared/api/frames.hpp"
#include "shared/testing/test_device.hpp"

namespace spoke::testing {

WsClient::WsClient(const Api& api) : api_(api) {
  must(open(api.url + "/ws", {{"authorization", "Bearer " + api.token}}));
}

Result<std::unique_ptr<WsClient>> WsClient::connect(const std::string& url,
                                                    const net::Headers& headers) {
  std::unique_ptr<WsClient> client(new WsClient());
  SPOKE_CHECK(client->open(url, headers));
  return client;
}

// An open socket's handlers keep it alive until it has closed.
WsClient::~WsClient() {
  if (!socket_) return;
  socket_->close({net::kCloseNormal});
  loop_.run_until([this] { return closed_.has_value(); }, kPatience);
}

Result<> WsClient::open(const std::string& url, const net::Headers& headers) {
  std::optional<Result<std::shared_ptr<net::WebSocket>>> opened;
  net::connect_websocket(loop_, must(net::parse_url(url)), {}, headers,
                         {.heartbeat = std::chrono::hours(1), .batch = false},
                         [&](auto socket) { opened = std::move(socket); });
  run_until("the WebSocket opens", [&] { return opened.has_value(); });
  SPOKE_TRY(socket, *opened);
  socket_ = socket;
  const auto on_message = [this](std::string_view message) {
    for (Json& frame : must(parse_frames(message, kMaxReplyDepth))) {
      if (frame["type"] == "event") {
        events_.push_back(std::move(frame));
      } else {
        std::string id = dump_json(frame["id"]);
        replies_.emplace(std::move(id), std::move(frame));
      }
    }
  };
  socket_->start({on_message, [this](const net::Closed& why) { closed_ = why; }});
  return {};
}

void WsClient::run_until(const std::string& what, const std::function<bool()>& condition) {
  loop_.run_until([&] { return condition() || closed_; }, kPatience);
  if (condition()) return;
  throw std::runtime_error("waited in vain until " + what +
                           (closed_ ? "; it closed: " + closed_->reason : ""));
}

void WsClient::send_text(std::string text) {
  socket_->send(std::move(text));
  run_until("a message is written", [this] { return socket_->queued_bytes() == 0 || closed_; });
}

std::string WsClient::request(const std::string& method, const Json& params, const Json& as) {
  std::string id = std::to_string(++last_id_);
  const Json sent = api_.device ? api_.device->with_signature(api_, method, params) : params;
  send_text(
      dump_json({{"type", "req"}, {"id", id}, {"method", method}, {"params", sent}, {"as", as}}));
  return id;
}

Result<Json> WsClient::reply(const Json& id) {
  const std::string key = dump_json(id);
  run_until("a reply comes", [&] { return replies_.contains(key); });
  return response_result(std::move(replies_.extract(replies_.lower_bound(key)).mapped()));
}

Result<Json> WsClient::attempt(const std::string& method, const Json& params, const Json& as) {
  return reply(request(method, params, as));
}

Json WsClient::call(const std::string& method, const Json& params, const Json& as) {
  return must(attempt(method, params, as));
}

Json WsClient::next_event(const std::string& name) {
  while (true) {
    run_until("an event comes " + name, [this] { return !events_.empty(); });
    Json event = std::move(events_.front());
    events_.pop_front();
    if (name.empty() || event["event"] == name) return event;
  }
}

net::Closed WsClient::await_close() {
  run_until("the WebSocket closes", [this] { return closed_.has_value(); });
  return *closed_;
}

}  // namespace spoke::testing
