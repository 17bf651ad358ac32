#include "node/link/hub_client.hpp"

#include "node/link/hub_address.hpp"
#include "shared/base/deadline.hpp"
#include "shared/net/http_client.hpp"

namespace spoke::node {
namespace {

// How long a caller waits for a connection, or for the rate limit.
constexpr Duration kLongestDelay = std::chrono::seconds(5);

}  // namespace

HubClient::HubClient(net::EventLoop& loop, Membership membership, Duration heartbeat,
                     Link::Listener listener)
    : loop_(loop),
      membership_(std::move(membership)),
      address_(membership_.url),
      heartbeat_(heartbeat),
      retry_(loop),
      link_({.connect = [this] { connect(); },
             .send = [this](std::string frame) { socket_->send(std::move(frame)); },
             .disconnect = [this] { disconnect(); },
             .set_timer =
                 [this](Duration pause) { retry_.after(pause, [this] { link_.connect(); }); },
             .random = [this] { return std::uniform_real_distribution()(random_); }},
            {.on_attached =
                 [this, next = listener.on_attached](const Attached& attached) {
                   next(attached);
                   end_pauses();
                 },
             .on_event = listener.on_event,
             .on_offline =
                 [this, next = listener.on_offline] {
                   next();
                   end_pauses();
                 }}) {
  retry_.after({}, [this] { link_.connect(); });
}

HubClient::~HubClient() {
  disconnect();
}

void HubClient::connect() {
  connection_.renew();
  open_socket().then([this](Result<std::shared_ptr<net::WebSocket>> socket) {
    socket ? adopt(std::move(*socket)) : link_.on_connect_failed(socket.error());
  });
}

Async<std::shared_ptr<net::WebSocket>> HubClient::open_socket() {
  using Stream = std::shared_ptr<net::Stream>;
  using Socket = std::shared_ptr<net::WebSocket>;
  auto choices = at_each_address(membership_);
  std::ranges::rotate(
      choices, choices.begin() + static_cast<std::ptrdiff_t>(addresses_tried_ % choices.size()));
  while (true) {
    std::size_t chosen = 0;
    const auto dial = [&](const Async<Stream>::Done& done) {
      dial_hub(loop_, choices, connection_.guard([&chosen, done](std::size_t index, auto dialled) {
        chosen = index;
        done(std::move(dialled));
      }));
    };
    SPOKE_AWAIT_RESULT(stream, Async<Stream>(dial));
    address_ = choices[chosen].url;
    addresses_tried_ += stream ? chosen + 1 : choices.size();
    SPOKE_CO_CHECK(stream);

    const auto upgrade = [&](const Async<Socket>::Done& done) {
      net::upgrade_to_websocket(*stream, net::parse_url(address_ + "/ws").value(),
                                {{"authorization", "Bearer " + membership_.token}},
                                {.heartbeat = heartbeat_}, connection_.guard(done));
    };
    SPOKE_AWAIT_RESULT(socket, Async<Socket>(upgrade));
    choices.erase(choices.begin(), choices.begin() + static_cast<std::ptrdiff_t>(chosen) + 1);
    if (socket || choices.empty() || socket.error().code == Errc::unauthorized) co_return socket;
  }
}

void HubClient::adopt(std::shared_ptr<net::WebSocket> socket) {
  socket_ = std::move(socket);
  const auto on_message = [this](std::string_view message) { link_.on_message(message); };
  const auto on_closed = [this](const net::Closed& why) {
    socket_.reset();
    link_.on_closed(why.code, why.reason);
  };
  socket_->start({connection_.guard(on_message), connection_.guard(on_closed)});
  link_.on_connected();
}

void HubClient::disconnect() {
  connection_.renew();
  if (socket_) std::exchange(socket_, nullptr)->close({net::kCloseNormal});
}

Async<Json> HubClient::send(const HubCall& request) {
  return Async<Json>([this, &request](Link::Done done) { link_.call(request, std::move(done)); });
}

// The outbox can use up the machine's rate limit, and then pauses so that these calls get through.
Async<Json> HubClient::call(HubCall request) {
  const Deadline deadline(kLongestDelay);
  if (link_.state() < LinkState::online) {
    link_.connect();
    SPOKE_WAIT(pause(kLongestDelay));
  }
  while (true) {
    SPOKE_AWAIT_RESULT(result, send(request));
    const bool is_limited = !result && result.error().code == Errc::rate_limited;
    const auto wait_ms = is_limited ? result.error().retry_after_ms : std::nullopt;
    if (!wait_ms || Duration(*wait_ms) > deadline.left()) co_return result;
    SPOKE_WAIT(pause(Duration(*wait_ms)));
  }
}

// A hub whose disk is full says when to try again. Its link is good for reads meanwhile.
Async<Json> HubClient::send_until_stored(HubCall request) {
  while (true) {
    SPOKE_AWAIT_RESULT(result, send(request));
    const Duration wait(result ? 0 : result.error().retry_after_ms.value_or(0));
    if (wait == Duration::zero()) co_return result;
    SPOKE_WAIT(pause(wait));
  }
}

void HubClient::call_or_resync(HubCall request, Link::Done done) {
  send_until_stored(std::move(request)).then([this, done = std::move(done)](Result<Json> result) {
    if (!is_online()) return;
    if (!result && (is_passing(result.error()) || result.error().code == Errc::unauthorized)) {
      return link_.drop(result.error());
    }
    done(std::move(result));
  });
}

Async<> HubClient::pause(Duration length) {
  return Async<>([this, length](Async<>::Done done) {
    const auto entry = pauses_.emplace(pauses_.end(), loop_, std::move(done));
    entry->timer.after(length, [this, entry] {
      const Async<>::Done next = std::move(entry->done);
      pauses_.erase(entry);
      next({});
    });
  });
}

void HubClient::end_pauses() {
  for (const Pause& each : std::exchange(pauses_, {})) each.done({});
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
