#include "node/link/hub_client.hpp"

#include "node/link/hub_address.hpp"
#include "shared/net/http_client.hpp"

namespace spoke::node {
namespace {

constexpr Duration kPatience = std::chrono::seconds(5);

using CallLater = std::function<void(Duration wait, Link::Done done)>;

// The outbox can use up the machine's rate limit, and then pauses so that other calls get through.
Link::Done waiting_out_rate_limit(TimePoint deadline, CallLater call_later, Link::Done done) {
  return
      [deadline, call_later = std::move(call_later), done = std::move(done)](Result<Json> result) {
        const bool is_limited = !result && result.error().code == Errc::rate_limited;
        const auto wait_ms = is_limited ? result.error().retry_after_ms : std::nullopt;
        if (!wait_ms || current_time() + Duration(*wait_ms) > deadline)
          return done(std::move(result));
        call_later(Duration(*wait_ms), waiting_out_rate_limit(deadline, call_later, done));
      };
}

// A hub whose disk is full says when to try again. Its link is good for reads meanwhile.
Link::Done waiting_for_room(CallLater call_later, Link::Done done) {
  return [call_later = std::move(call_later), done = std::move(done)](Result<Json> result) {
    const Duration wait(result ? 0 : result.error().retry_after_ms.value_or(0));
    if (wait == Duration::zero()) return done(std::move(result));
    call_later(wait, waiting_for_room(call_later, done));
  };
}

}  // namespace

HubClient::HubClient(net::EventLoop& loop, Membership membership, Duration heartbeat,
                     Link::Listener listener)
    : loop_(loop),
      membership_(std::move(membership)),
      address_(membership_.url),
      heartbeat_(heartbeat),
      retry_(loop),
      patience_(loop),
      link_({.connect = [this] { connect(); },
             .send = [this](std::string frame) { socket_->send(std::move(frame)); },
             .disconnect = [this] { disconnect(); },
             .set_timer =
                 [this](Duration pause) { retry_.after(pause, [this] { link_.connect(); }); },
             .random = [this] { return std::uniform_real_distribution()(random_); }},
            {.on_attached =
                 [this, next = listener.on_attached](const Attached& attached) {
                   next(attached);
                   release_held();
                 },
             .on_event = listener.on_event,
             .on_offline =
                 [this, next = listener.on_offline] {
                   next();
                   release_held();
                 }}) {
  retry_.after({}, [this] { link_.connect(); });
}

HubClient::~HubClient() {
  disconnect();
}

void HubClient::connect() {
  attempt_ = std::make_shared<bool>();
  try_next_address(membership_.other_urls.size());
}

// `untried` counts the addresses after the next one.
void HubClient::try_next_address(std::size_t untried) {
  auto choices = at_each_address(membership_);
  std::ranges::rotate(
      choices, choices.begin() + static_cast<std::ptrdiff_t>(addresses_tried_ % choices.size()));
  choices.resize(untried + 1);
  const std::weak_ptr attempt = attempt_;
  const auto on_upgraded = [this, attempt](std::size_t left,
                                           Result<std::shared_ptr<net::WebSocket>> socket) {
    if (attempt.expired()) {
      if (socket) (*socket)->close({net::kCloseNormal});
    } else if (socket) {
      adopt(std::move(*socket));
    } else if (left > 0 && socket.error().code != Errc::unauthorized) {
      try_next_address(left - 1);
    } else {
      link_.on_connect_failed(socket.error());
    }
  };
  dial_hub(loop_, choices,
           [=, this](std::size_t index, Result<std::shared_ptr<net::Stream>> connection) {
             if (attempt.expired()) return;
             address_ = choices[index].url;
             addresses_tried_ += connection ? index + 1 : choices.size();
             if (!connection) return link_.on_connect_failed(connection.error());
             net::upgrade_to_websocket(
                 std::move(*connection), net::parse_url(address_ + "/ws").value(),
                 {{"authorization", "Bearer " + membership_.token}}, {.heartbeat = heartbeat_},
                 std::bind_front(on_upgraded, untried - index));
           });
}

void HubClient::adopt(std::shared_ptr<net::WebSocket> socket) {
  socket_ = std::move(socket);
  const std::weak_ptr attempt = attempt_;
  socket_->start({.on_message =
                      [this, attempt](std::string_view message) {
                        if (!attempt.expired()) link_.on_message(message);
                      },
                  .on_closed =
                      [this, attempt](const net::Closed& why) {
                        if (attempt.expired()) return;
                        socket_.reset();
                        link_.on_closed(why.code, why.reason);
                      }});
  link_.on_connected();
}

void HubClient::disconnect() {
  attempt_.reset();
  if (socket_) std::exchange(socket_, nullptr)->close({net::kCloseNormal});
}

void HubClient::call(Request request, Link::Done done) {
  const auto call_later = [this, request](Duration wait, Link::Done next) {
    if (held_.empty()) patience_.after(wait, [this] { release_held(); });
    held_.emplace_back(request, std::move(next));
  };
  done = waiting_out_rate_limit(current_time() + kPatience, call_later, std::move(done));
  if (link_.state() >= LinkState::online) return link_.call(request, std::move(done));
  if (held_.empty()) patience_.after(kPatience, [this] { release_held(); });
  held_.emplace_back(std::move(request), std::move(done));
  link_.connect();
}

void HubClient::release_held() {
  for (auto& [request, done] : std::exchange(held_, {})) link_.call(request, std::move(done));
}

void HubClient::call_or_resync(const Request& request, Link::Done done) {
  const auto call_later = [this, request](Duration wait, Link::Done next) {
    if (held_.empty()) patience_.after(wait, [this] { release_held(); });
    held_.emplace_back(request, std::move(next));
  };
  const auto on_answer = [this, done = std::move(done)](Result<Json> result) {
    if (link_.state() != LinkState::online) return;
    if (!result && (is_passing(result.error()) || result.error().code == Errc::unauthorized)) {
      return link_.drop(result.error());
    }
    done(std::move(result));
  };
  link_.call(request, waiting_for_room(call_later, on_answer));
}

void HubClient::update(Membership membership) {
  const bool moved = membership.url != membership_.url ||
                     membership.other_urls != membership_.other_urls ||
                     membership.token != membership_.token;
  membership_ = std::move(membership);
  if (moved) {
    addresses_tried_ = 0;
    disconnect();
    link_.on_connect_failed({.message = "the hub's address or credential has changed"});
  }
  link_.connect();
}

}  // namespace spoke::node
