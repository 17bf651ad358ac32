#pragma once

#include <functional>
#include <string>

#include "node/cli/context.hpp"
#include "node/cli/direct_hub.hpp"
#include "node/daemon/local_protocol.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/base/deadline.hpp"
#include "shared/net/fetch.hpp"
#include "shared/os/wait.hpp"

namespace spoke::node {

// A command's way to its own node, and through that to the hub. Calls block.
class NodeClient {
 public:
  // Starts the node in the background if need be. Inside a run, it calls as that run. With
  // SPOKE_HUB_URL and SPOKE_API_KEY, it calls that hub and needs no node.
  static Result<NodeClient> open(const Context& context);

  // Null if no node is running.
  static Result<std::optional<NodeClient>> find(const Context& context);

  // A method of the hub (`api::`) or of the node (`local::`).
  template <class Method>
  Result<typename Method::Value> call(const Method& method,
                                      const Method::Params& params = {}) const {
    return read_result<typename Method::Value>(call_by_name(method.name, encode(params)));
  }

  Result<Json> call_by_name(std::string_view method, const Json& params) const;

  // Asks again while the hub or the node is away, and says so once.
  template <class Method>
  Result<typename Method::Value> call_with_retries(const Method& method,
                                                   const Method::Params& params = {}) {
    return read_result<typename Method::Value>(retry_by_name(method.name, encode(params)));
  }

  Result<Json> retry_by_name(std::string_view method, const Json& params);

  // Every page of a list, as one result.
  template <class Method, class Items>
  Result<typename Method::Value> call_for_all(const Method& method, Method::Params params,
                                              Items items) const {
    SPOKE_TRY(all, call(method, params));
    while (all.next_cursor) {
      params.cursor = *all.next_cursor;
      SPOKE_TRY(page, call(method, params));
      std::ranges::move(page.*items, std::back_inserter(all.*items));
      all.next_cursor = page.next_cursor;
    }
    return std::move(all);
  }

  // These two hold a stream open, and open it again if the node restarts. `params` needs an
  // idempotency key for that. `on_event` gets each event's frame until it returns false.
  Result<Sent> ask(const AskParams& params);
  Result<> follow(FollowParams from, const std::function<bool(const Json& frame)>& on_event);

  // Calls end early, with a failure, once this holds.
  void give_up_when(std::function<bool()> condition) { give_up_ = std::move(condition); }

  const NodeAddress& address() const { return address_; }

 private:
  NodeClient(Context context, NodeAddress address)
      : context_(std::move(context)), address_(std::move(address)) {}

  using OnValue = std::function<bool(const Json& value)>;

  Result<net::Fetched> post(std::string_view method, const Json& params,
                            std::function<bool(std::string_view)> on_body = nullptr) const;
  Result<> stream(std::string_view method, const std::function<Json()>& params,
                  const OnValue& on_value);
  Result<> follow_directly(FollowParams& from, const OnValue& on_page);
  Result<> prepare_retry(const Error& error, bool& warned);
  Error with_hint(Error error) const;
  bool gave_up() const { return give_up_ && give_up_(); }

  Context context_;
  NodeAddress address_;
  std::optional<DirectHub> direct_;
  Deadline outage_ends_;  // When it stops trying a hub that keeps failing.
  std::function<bool()> give_up_;
};

// Fails, saying to upgrade, if the hub is from before `feature`.
Result<> check_capability(const HubStatus& hub, Capability since, std::string_view feature);

// Returns once it is gone. False if none was running.
Result<bool> stop_node(const Context& context);

// Has a running node take up a change to its memberships.
Result<> reload_node(const Context& context);

}  // namespace spoke::node
