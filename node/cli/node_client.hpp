#pragma once

#include <functional>
#include <string>

#include "node/cli/context.hpp"
#include "node/daemon/local_protocol.hpp"
#include "shared/os/wait.hpp"

namespace spoke::node {

// How long a command has the hub hold one request for events.
inline constexpr std::int64_t kPollMs = 25'000;

// A command's way to its own node, and through that to the hub. Calls block.
class NodeClient {
 public:
  // Starts the node in the background if need be. Inside a run, it calls as that run.
  static Result<NodeClient> open(const Context& context);

  // Null if no node is running.
  static Result<std::optional<NodeClient>> find(const Context& context);

  Result<Json> call(const std::string& method, const Json& params = Json::object()) const;

  template <class T>
  Result<T> call(const std::string& method, const Json& params = Json::object()) const {
    return decode<T>(call(method, params));
  }

  // For a long poll: asks again while the hub is away, and says so once.
  Result<Json> call_with_retries(const std::string& method, const Json& params);

  // Every page of a list, as one result.
  Result<Json> call_for_all(const std::string& method, Json params, const std::string& list) const;

  // Calls end early, with a failure, once this holds.
  void give_up_when(std::function<bool()> condition) { give_up_ = std::move(condition); }

  const NodeAddress& address() const { return address_; }

 private:
  NodeClient(Context context, NodeAddress address)
      : context_(std::move(context)), address_(std::move(address)) {}

  bool gave_up() const { return give_up_ && give_up_(); }

  Context context_;
  NodeAddress address_;
  std::function<bool()> give_up_;
};

// Returns once it is gone. False if none was running.
Result<bool> stop_node(const Context& context);

// Has a running node take up a change to its memberships.
Result<> reload_node(const Context& context);

}  // namespace spoke::node
