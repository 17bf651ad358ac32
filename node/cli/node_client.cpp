#include "node/cli/node_client.hpp"

#include <fmt/core.h>

#include "node/cli/output.hpp"
#include "node/daemon/daemon.hpp"
#include "node/process/process.hpp"
#include "node/share/local_hub.hpp"
#include "node/state/schema.hpp"
#include "shared/os/platform.hpp"

namespace spoke::node {
namespace {

using namespace std::chrono_literals;

constexpr Duration kStartTimeout = 20s;
constexpr Duration kStopTimeout = 30s;
constexpr Duration kPingTimeout = 3s;
constexpr Duration kCallTimeout = kLongestWait + 30s;
constexpr Duration kUploadTimeout = 1h;
constexpr Duration kLongestOutage = 5min;  // Without a node, nobody is there to press Ctrl-C.
constexpr std::int64_t kDirectPollMs = 25'000;
constexpr std::uintmax_t kLongestLog = 8 * kMiB;

Result<> start_node(const Home& home) {
  SPOKE_TRY(db, open_state(home));
  if (load_memberships(*db).empty()) {
    if (!environment_variable("SPOKE_HUB_URL") && !environment_variable("SPOKE_API_KEY"))
      return not_joined();
    return fail(Errc::invalid_request,
                "SPOKE_HUB_URL and SPOKE_API_KEY go together, and one is empty");
  }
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

Failure outcome_unknown(std::string_view method) {
  return fail(Errc::unavailable, "this machine's node took the request, but gave no answer",
              method == local::kSend.name
                  ? "the message may have been sent or queued: before you send it again, look in "
                    "`spoke outbox` and then `spoke history`"
                  : kMayHaveBeenDone);
}

Duration timeout_of(std::string_view method) {
  if (method == local::kPing.name) return kPingTimeout;
  return method == local::kUpload.name ? kUploadTimeout : kCallTimeout;
}

void warn_once(const Error& why, bool& warned) {
  if (!std::exchange(warned, true)) warn(why.message + "; waiting for it");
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
    if (address && NodeClient(context, *address).call(local::kPing)) found = {context, *address};
    return found.has_value();
  };
  if (!wait_until(is_settled, kStartTimeout)) return node_failure(context.home, "does not answer");
  if (pid && !found) return node_is_suspended(*pid);
  return found;
}

Result<NodeClient> NodeClient::open(const Context& context) {
  SPOKE_TRY(direct, DirectHub::from_environment());
  if (direct && !environment_variable("SPOKE_RUN_TOKEN")) {
    NodeClient client(context, {});
    client.direct_ = direct;
    return client;
  }
  SPOKE_TRY(running, find(context));
  // It would pass over the flags that it does not know, such as one that asks for a sandbox.
  if (running && !environment_variable("SPOKE_RUN_TOKEN") &&
      running->address_.version != spoke_version()) {
    return fail(Errc::conflict, "the running node is of another version than this program",
                "run `spoke stop`, and then this command again");
  }
  if (running) return std::move(*running);
  SPOKE_CHECK(start_node(context.home));
  wait_until([&] { return FileLock::is_held(context.home.node_lock()); }, kStartTimeout);
  SPOKE_TRY(started, find(context));
  if (!started) return node_failure(context.home, "does not answer");
  return std::move(*started);
}

Result<net::Fetched> NodeClient::post(std::string_view method, const Json& params,
                                      std::function<bool(std::string_view)> on_body) const {
  SPOKE_TRY(url, net::parse_url(address_.url + "/call"));
  url.secure = address_.fingerprint.has_value();
  bool connected = false;
  auto response = net::fetch(
      {.url = to_string(url),
       .headers = {{"authorization", "Bearer " + address_.token}},
       .body = as_json_text(LocalCall{std::string(method), params, context_.workspace}).text,
       .pins = {address_.fingerprint.value_or("")},
       .timeout = on_body ? Duration::zero() : timeout_of(method),
       .give_up = give_up_,
       .unix_socket = environment_variable("SPOKE_NODE_SOCKET"),
       .pins_only = true,
       .on_connected = [&] { connected = true; },
       .on_body = std::move(on_body)});
  if (response) return response;
  if (gave_up()) return fail(Errc::unavailable, "interrupted before the hub had answered");
  if (connected) return outcome_unknown(method);
  return node_failure(context_.home, "does not answer");
}

Error NodeClient::with_hint(Error error) const {
  if (error.code == Errc::unavailable && !error.hint && own_hub_is_stopped(context_.home)) {
    error.hint = "if that is this machine's own hub, `spoke up` starts it";
  }
  return error;
}

Result<Json> NodeClient::call_by_name(std::string_view method, const Json& params) const {
  if (direct_) return direct_->call(method, params, give_up_);
  SPOKE_TRY(response, post(method, params));
  return http_result(response.status, response.body).map_error([&](const Error& error) {
    return with_hint(error);
  });
}

// Fails unless the call is worth making again. A restarted node has a new port and token.
Result<> NodeClient::prepare_retry(const Error& error, bool& warned) {
  if (gave_up()) return fail(error);
  if (direct_) {
    if (!warned) outage_ends_ = Deadline(kLongestOutage);
    if (!is_passing(error) || outage_ends_.has_passed()) return fail(error);
  } else {
    SPOKE_TRY(now, find(context_));
    if (!now) return node_failure(context_.home, "has stopped");
    const bool moved = std::exchange(address_, now->address_).token != now->address_.token;
    if (!moved && !is_passing(error)) return fail(error);
  }
  warn_once(error, warned);
  wait_until([this] { return gave_up(); }, 500ms);
  return {};
}

Result<Json> NodeClient::retry_by_name(std::string_view method, const Json& params) {
  for (bool warned = false;;) {
    auto result = call_by_name(method, params);
    if (result) return result;
    SPOKE_CHECK(prepare_retry(result.error(), warned));
  }
}

// Until `on_value` returns false or the node reports an error. See StreamLine.
Result<> NodeClient::stream(std::string_view method, const std::function<Json()>& params,
                            const OnValue& on_value) {
  std::optional<Result<>> end;
  bool warned = false;
  const LineSplitter::OnLine on_line = [&](std::string_view text, bool /*whole*/) {
    auto line = parse_json(text);
    if (end || !line || !line->is_object()) return;
    try {
      if (line->contains("value")) {
        warned = false;
        if (!on_value(line->at("value"))) end.emplace();
      } else if (const auto delay = decode_reply<Error>((*line)["delay"])) {
        warn_once(*delay, warned);
      } else if (const auto error = decode_reply<Error>((*line)["error"])) {
        end = fail(with_hint(*error));
      }
    } catch (const std::exception& error) {
      end = fail(Errc::unavailable, error.what());
    }
  };
  while (true) {
    LineSplitter lines(kMaxReplyBytes);
    const auto response = post(method, params(), [&](std::string_view bytes) {
      lines.feed(bytes, on_line);
      return !end;
    });
    lines.feed("\n", on_line);  // The refusal of a whole call is one line, without its end.
    if (end) return *end;
    SPOKE_CHECK(
        prepare_retry(response ? outcome_unknown(method).value() : response.error(), warned));
  }
}

Result<Sent> NodeClient::ask(const AskParams& params) {
  if (direct_) return call_with_retries(local::kAsk, params);
  Json answer;
  const auto keep = [&](const Json& value) {
    answer = value;
    return false;
  };
  SPOKE_CHECK(stream(local::kAsk.name, [&] { return encode(params); }, keep));
  return read_result<Sent>(answer);
}

// `on_page` moves `from` on.
Result<> NodeClient::follow_directly(FollowParams& from, const OnValue& on_page) {
  while (true) {
    const ListEventsParams params{{}, from.after, from.epoch, kDirectPollMs};
    SPOKE_TRY(page, from.run_id ? retry_by_name(api::kRunsEvents.name,
                                                encode(RunEventsParams{params, *from.run_id}))
                                : retry_by_name(api::kEventsList.name, encode(params)));
    if (!on_page(page)) return {};
    if (wait_until([this] { return gave_up(); }, 50ms))
      return fail(Errc::unavailable, "interrupted");
  }
}

Result<> NodeClient::follow(FollowParams from, const std::function<bool(const Json&)>& on_event) {
  const auto on_page = [&](const Json& page) {
    from.after = page.at("seq").get<Seq>();
    from.epoch = page.at("epoch").get<std::string>();
    return std::ranges::all_of(page.at("events"), on_event);
  };
  if (direct_) return follow_directly(from, on_page);
  return stream(local::kFollow.name, [&] { return encode(from); }, on_page);
}

Result<> check_capability(const HubStatus& hub, Capability since, std::string_view feature) {
  if (hub.capability.value_or(0) >= since) return {};
  return fail(Errc::conflict,
              fmt::format("the hub, at {}, is too old for {}", hub.version, feature),
              "upgrade the hub");
}

Result<bool> stop_node(const Context& context) {
  SPOKE_TRY(node, NodeClient::find(context));
  if (!node) return false;
  SPOKE_CHECK(node->call(local::kStop));
  if (!wait_until([&] { return !FileLock::is_held(context.home.node_lock()); }, kStopTimeout)) {
    return fail(Errc::unavailable, "the node has not stopped",
                "its log is " + context.home.node_log().string());
  }
  return true;
}

Result<> reload_node(const Context& context) {
  SPOKE_TRY(node, NodeClient::find(context));
  if (node) SPOKE_CHECK(node->call(local::kReload));
  return {};
}

}  // namespace spoke::node
