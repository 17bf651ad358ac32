#pragma once

#include "node/daemon/local_protocol.hpp"
#include "shared/net/address.hpp"
#include "shared/net/tls.hpp"

namespace spoke::node {

// The hub of SPOKE_HUB_URL and SPOKE_API_KEY, which a command calls without a node or any state.
class DirectHub {
 public:
  using GiveUp = std::function<bool()>;

  // Nothing unless both are set.
  static Result<std::optional<DirectHub>> from_environment();

  // It also does those of a node's own methods that only pass something on to the hub.
  Result<Json> call(std::string_view method, const Json& params, const GiveUp& give_up) const;

  std::string url() const { return to_string(url_); }

 private:
  Result<Json> post(std::string_view method, const Json& params, const GiveUp& give_up) const;
  Result<Json> upload(const AttachFilesParams& params, const GiveUp& give_up) const;

  net::Url url_;
  net::Pins pins_;
  std::string key_;
};

}  // namespace spoke::node
