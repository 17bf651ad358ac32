#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "shared/net/websocket.hpp"
#include "shared/testing/api.hpp"

namespace spoke::testing {

// A blocking WebSocket client. It reads only while a test waits on it, so one that is left alone
// is a reader that has stalled.
class WsClient {
 public:
  // Connects to /ws with the credential, and signs with its device if it has one.
  explicit WsClient(const Api& api);
  static Result<std::unique_ptr<WsClient>> connect(const std::string& url,
                                                   const net::Headers& headers);
  WsClient(const WsClient&) = delete;
  WsClient& operator=(const WsClient&) = delete;
  ~WsClient();

  // Sends the text unchanged, as one WebSocket message. Returns once it is written.
  void send_text(std::string text);

  // Sends a request and returns its id.
  std::string request(const std::string& method, const Json& params = Json::object(),
                      const Json& as = nullptr);
  Result<Json> reply(const Json& id);
  Result<Json> attempt(const std::string& method, const Json& params = Json::object(),
                       const Json& as = nullptr);
  Json call(const std::string& method, const Json& params = Json::object(),
            const Json& as = nullptr);

  // The next event; or the next of that name, dropping those before it.
  Json next_event(const std::string& name = "");

  net::Closed await_close();

 private:
  WsClient() = default;
  Result<> open(const std::string& url, const net::Headers& headers);
  void run_until(const std::string& what, const std::function<bool()>& condition);

  Api api_;
  net::EventLoop loop_;
  std::shared_ptr<net::WebSocket> socket_;
  std::deque<Json> events_;
  std::multimap<std::string, Json> replies_;
  std::optional<net::Closed> closed_;
  int last_id_ = 0;
};

}  // namespace spoke::testing
