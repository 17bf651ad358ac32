#include "node/cli/node_client.hpp"

#include <fmt/core.h>

#include <thread>

#include "node/cli/output.hpp"
#include "node/daemon/daemon.hpp"
#include "node/process/process.hpp"
#include "node/share/local_hub.hpp"
#include "node/state/schema.hpp"
#include "shared/net/fetch.hpp"
#include "shared/os/platform.hpp"

namespace spoke::node {
namespace {

using namespace std::chrono_literals;

constexpr Duration kStartTimeout = 20s;
constexpr Duration kStopTimeout = 30s;
constexpr Duration kPingTimeout = 3s;
constexpr Duration kCallTimeout = kLongestWait + 30s;
constexpr Duration kUploadTimeout = 1h;
constexpr std::uintmax_t kLongestLog = 8 * kMiB;

Result<> start_node(const Home& home) {
  SPOKE_TRY(db, open_state(home));
  if (load_memberships(*db).empty()) return not_joined();
  // The node would refuse a bad variable too, but only in its log.
  Settings settings;
  NodeSettings values;
  declare_settings(settings, values);
  SPOKE_CHECK(settings.load());
  std::error_code no_log;
  if (std::filesystem::file_size(home.node_log(), no_log) > kLongestLog && !no_log) {
    std::filesystem::rename(home.node_log(), home.node_log().string() + ".old");
  }
  Launch launch{{own_program().string(), "node"}, home.root(), current_environment()};
  launch.environment["SPOKE_HOME"] = home.root().string();
  return start_detached(launch, home.node_log());
}

// A node cannot start on a full disk, and then its log has no room for the reason either.
Failure node_failure(const Home& home, std::string_view what) {
  if (home.disk_is_full()) {
    return fail(
        Errc::unavailable,
        fmt::format("this machine's node {}: the disk of {} is full", what, home.root().string()),
        "make room there, and try again");
  }
  return fail(Errc::unavailable, fmt::format("this machine's node {}", what),
              fmt::format("its log is {}; `spoke node` runs it in the foreground",
                          home.node_log().string()));
}

Failure node_is_suspended(std::int64_t pid) {
  return fail(Errc::unavailable,
              fmt::format("this machine's node (pid {}) is suspended, as by Ctrl-Z", pid),
              fmt::format("resume it with `fg` in its terminal, or `kill -CONT {}`", pid));
}

Failure outcome_unknown(const std::string& method) {
  return fail(Errc::unavailable, "this machine's node took the request, but gave no answer",
              method == "local.send"
                  ? "the message may have been sent or queued: before you send it again, look in "
                    "`spoke outbox` and then `spoke history`"
                  : kMayHaveBeenDone);
}

Duration timeout_of(const std::string& method) {
  if (method == "local.ping") return kPingTimeout;
  return method == "local.upload" ? kUploadTimeout : kCallTimeout;
}

Error with_own_hub_hint(const Home& home, Error error) {
  if (error.code == Errc::unavailable && !error.hint && own_hub_is_stopped(home)) {
    error.hint = "if that is this machine's own hub, `spoke up` starts it";
  }
  return error;
}

}  // namespace

Result<std::optional<NodeClient>> NodeClient::find(const Context& context) {
  const auto url = environment_variable("SPOKE_NODE_URL");
  const auto token = environment_variable("SPOKE_RUN_TOKEN");
  if (url && token) {
    return NodeClient(context, {*url, *token, environment_variable("SPOKE_NODE_FINGERPRINT")});
  }
  SPOKE_CHECK(require_owner());

  std::optional<NodeClient> found;
  std::optional<std::int64_t> pid;
  const auto is_settled = [&] {
    pid = FileLock::holder(context.home.node_lock());
    if (!pid || is_suspended(*pid)) return true;
    const auto address =
        decode<NodeAddress>(parse_json(read_file(context.home.node_address()).value_or("")));
    if (address && NodeClient(context, *address).call("local.ping")) found = {context, *address};
    return found.has_value();
  };
  if (!wait_until(is_settled, kStartTimeout)) return node_failure(context.home, "does not answer");
  if (pid && !found) return node_is_suspended(*pid);
  return found;
}

Result<NodeClient> NodeClient::open(const Context& context) {
  SPOKE_TRY(running, find(context));
  if (running) return std::move(*running);
  SPOKE_CHECK(start_node(context.home));
  wait_until([&] { return FileLock::is_held(context.home.node_lock()); }, kStartTimeout);
  SPOKE_TRY(started, find(context));
  if (!started) return node_failure(context.home, "does not answer");
  return std::move(*started);
}

Result<Json> NodeClient::call(const std::string& method, const Json& params) const {
  SPOKE_TRY(url, net::parse_url(address_.url + "/call"));
  url.secure = address_.fingerprint.has_value();
  bool connected = false;
  const auto response =
      net::fetch({.url = to_string(url),
                  .headers = {{"authorization", "Bearer " + address_.token}},
                  .body = dump_json(encode(LocalCall{method, params, context_.workspace})),
                  .pins = {address_.fingerprint.value_or("")},
                  .timeout = timeout_of(method),
                  .give_up = give_up_,
                  .unix_socket = environment_variable("SPOKE_NODE_SOCKET"),
                  .pins_only = true,
                  .on_connected = [&] { connected = true; }});
  if (response) {
    return http_result(response->status, response->body).map_error([this](const Error& error) {
      return with_own_hub_hint(context_.home, error);
    });
  }
  if (gave_up()) return fail(Errc::unavailable, "interrupted before the hub had answered");
  if (connected) return outcome_unknown(method);
  return node_failure(context_.home, "does not answer");
}

Result<Json> NodeClient::call_with_retries(const std::string& method, const Json& params) {
  for (bool first = true;; first = false) {
    auto result = call(method, params);
    if (result || gave_up()) return result;
    // A restarted node has a new port and token.
    SPOKE_TRY(now, find(context_));
    if (!now) return node_failure(context_.home, "has stopped");
    const bool moved = std::exchange(address_, now->address_).token != now->address_.token;
    if (!moved && !is_passing(result.error())) return result;
    if (first) warn(result.error().message + "; waiting for it");
    wait_until([this] { return gave_up(); }, 500ms);
  }
}

Result<Json> NodeClient::call_for_all(const std::string& method, Json params,
                                      const std::string& list) const {
  SPOKE_TRY(all, call(method, params));
  while (!all["nextCursor"].is_null()) {
    params["cursor"] = all["nextCursor"];
    SPOKE_TRY(page, call(method, params));
    all[list].insert(all[list].end(), page[list].begin(), page[list].end());
    all["nextCursor"] = page["nextCursor"];
  }
  return std::move(all);
}

Result<bool> stop_node(const Context& context) {
  SPOKE_TRY(node, NodeClient::find(context));
  if (!node) return false;
  SPOKE_CHECK(node->call("local.stop"));
  if (!wait_until([&] { return !FileLock::is_held(context.home.node_lock()); }, kStopTimeout)) {
    return fail(Errc::unavailable, "the node has not stopped",
                "its log is " + context.home.node_log().string());
  }
  return true;
}

Result<> reload_node(const Context& context) {
  SPOKE_TRY(node, NodeClient::find(context));
  if (node) SPOKE_CHECK(node->call("local.reload"));
  return {};
}

}  // namespace spoke::node
