#include "node/link/link.hpp"

#include <algorithm>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr Duration kFirstPause{250};
constexpr Duration kLongestPause = std::chrono::seconds(15);

struct RequestFrame : HubCall {
  std::string type;
  std::string id;
};
BOOST_DESCRIBE_STRUCT(RequestFrame, (HubCall), (type, id))

// Between half and all of a doubling pause, so that a hub's nodes do not all return at once.
Duration backoff(int failures, double random) {
  const Duration full = std::min(kFirstPause * (1 << std::min(failures, 16)), kLongestPause);
  return std::chrono::duration_cast<Duration>(full * (1 + random) / 2);
}

Error revoked() {
  return {.code = Errc::unauthorized,
          .message = "the hub has revoked this machine's credential",
          .hint = "ask an admin for an invite, and `spoke join` again"};
}

Result<> check_frame(std::string_view frame, const InputLimits& limits) {
  if (std::ssize(frame) > limits.request_bytes) {
    return fail(Errc::too_large,
                "the request is over the limit of " + format_bytes(limits.request_bytes));
  }
  SPOKE_CHECK(check_json_values(frame, limits.json_values));
  return check_json_depth(frame, limits.json_depth, 1);
}

}  // namespace

Link::Link(Wire wire, Listener listener) : wire_(std::move(wire)), listener_(std::move(listener)) {}

void Link::connect() {
  if (state_ != LinkState::offline) return;
  state_ = LinkState::connecting;
  wire_.connect();
}

void Link::on_connected() {
  state_ = LinkState::attaching;
  send(make_call(api::kNodesAttach, {kCapability}),
       [this](const Result<Json>& reply) { on_attach_reply(reply); });
}

void Link::on_connect_failed(const Error& error) {
  if (error.code == Errc::unauthorized) return go_offline(revoked(), LinkState::revoked);
  go_offline({Errc::unavailable, error.message, error.hint}, LinkState::offline);
}

void Link::on_attach_reply(const Result<Json>& reply) {
  if (state_ != LinkState::attaching) return;
  const auto attached = read_result<Attached>(reply);
  if (!attached) {
    wire_.disconnect();
    return on_connect_failed(attached.error());
  }
  state_ = LinkState::online;
  failures_ = 0;
  cursor_ = attached->seq;
  limits_ = attached->limits;
  hub_capability_ = attached->capability.value_or(0);
  listener_.on_attached(*attached);
}

void Link::on_message(std::string_view message) {
  auto frames = parse_frames(message, kMaxReplyDepth);
  if (!frames) return drop(frames.error());
  for (Json& frame : *frames) {
    const bool connected = state_ == LinkState::attaching || state_ == LinkState::online;
    if (connected && frame.is_object()) on_frame(std::move(frame));
  }
}

void Link::on_frame(Json frame) {
  if (frame["type"] == "event") {
    const auto event = read_result<Event>(std::move(frame));
    if (!event || event->seq <= cursor_ || state_ != LinkState::online) return;
    cursor_ = event->seq;
    return listener_.on_event(*event);
  }
  if (frame["type"] != "res" || !frame["id"].is_string()) return;
  if (auto waiting = pending_.extract(frame["id"].get<std::string>())) {
    waiting.mapped()(response_result(std::move(frame)));
  }
}

void Link::on_closed(std::uint16_t code, const std::string& reason) {
  if (code == kCloseRevoked) return go_offline(revoked(), LinkState::revoked);
  if (code != kCloseReplaced) {
    return go_offline({.message = "the connection to the hub ended: " + reason},
                      LinkState::offline);
  }
  go_offline({.code = Errc::conflict,
              .message = "this node was replaced: another has connected with the same identity",
              .hint = "give each machine its own with `spoke invite --self`; to take this one "
                      "back, restart this node"},
             LinkState::replaced);
}

void Link::drop(const Error& why) {
  if (state_ != LinkState::attaching && state_ != LinkState::online) return;
  wire_.disconnect();
  go_offline({.message = why.message}, LinkState::offline);
}

void Link::go_offline(const Error& why, LinkState state) {
  state_ = state;
  problem_ = why;
  if (state == LinkState::offline) wire_.set_timer(backoff(failures_++, wire_.random()));
  Error lost = why;
  lost.retry_after_ms = 0;
  lost.hint = kMayHaveBeenDone + (why.hint ? "; " + *why.hint : "");
  for (const auto& [id, done] : std::exchange(pending_, {})) done(fail(lost));
  listener_.on_offline();
}

void Link::call(const HubCall& request, Done done) {
  if (state_ != LinkState::online) return done(fail(problem_));
  if (hub_capability_ >= kCapability) return send(request, std::move(done));
  send(request, [done = std::move(done)](Result<Json> result) {
    if (!result && is_unknown_method(result.error())) {
      result.error().hint = "if that is spelt right, upgrade the hub: it is older than this node";
    }
    done(std::move(result));
  });
}

// A frame past the hub's limits is not sent: the hub's refusal could not name the request.
void Link::send(const HubCall& request, Done done) {
  const std::string id = std::to_string(++last_id_);
  std::string frame = as_json_text(RequestFrame{request, "req", id}).text;
  if (const auto fits = check_frame(frame, limits_); !fits) return done(fail(fits.error()));
  pending_.emplace(id, std::move(done));
  wire_.send(std::move(frame));
}

}  // namespace spoke::node
