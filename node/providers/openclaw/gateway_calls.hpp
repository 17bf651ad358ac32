#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "node/providers/common/json_view.hpp"
#include "node/providers/openclaw/device_key.hpp"

namespace spoke::node {

struct GatewayLogin {
  GatewayKey device;
  std::string token;  // Empty for a gateway that asks for none.
};

// The params of `connect`, in protocol 4, signed for this challenge.
Json connect_params(const GatewayLogin& login, JsonView challenge);

// The requests that are open on one socket.
class GatewayCalls {
 public:
  using OnReply = std::function<void(JsonView frame)>;

  // Returns the frame to send.
  Json open(const std::string& method, Json params, OnReply on_reply);
  void settle(JsonView reply);

  // Returns the method of a request that has now waited for longer than `limit`.
  std::optional<std::string> age(Duration elapsed, Duration limit);

  void forget() { open_.clear(); }

 private:
  struct Call {
    std::string method;
    OnReply on_reply;
    Duration waited{};
  };

  std::map<std::string, Call> open_;
  std::int64_t last_id_ = 0;
};

}  // namespace spoke::node
