#include "hub/adapters/crabwalk_gateway.hpp"

#include "hub/adapters/crabwalk.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/subscription.hpp"
#include "hub/http/answers.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kMostFrameBytes = 4 * kKiB;
constexpr std::int64_t kMostQueuedBytes = 1 * kMiB;
constexpr std::ptrdiff_t kMostWithoutToken = 128;
constexpr std::size_t kMostRecentRuns = 500;
constexpr std::chrono::minutes kStandardWindow = std::chrono::hours(1);
constexpr std::chrono::minutes kLongestWindow = std::chrono::days(365);

constexpr std::uint16_t kCloseRefused = 1008;

struct Auth {
  std::string token;
};
BOOST_DESCRIBE_STRUCT(Auth, (), (token))

struct ConnectParams {
  std::int64_t min_protocol = 0;
  std::int64_t max_protocol = 0;
  Auth auth;
};
BOOST_DESCRIBE_STRUCT(ConnectParams, (), (min_protocol, max_protocol, auth))

struct SessionsParams {
  std::optional<std::int64_t> active_minutes;
};
BOOST_DESCRIBE_STRUCT(SessionsParams, (), (active_minutes))

// The state of things at one point of the log.
struct Opening {
  Credential credential;
  Follow follow;
  std::vector<Run> running;
};

Result<Opening> open_with(ReadTx& tx, const std::string& token) {
  const auto credential = credential_by_token(tx, token);
  if (!credential) return unauthorized();
  SPOKE_TRY(caller, find_caller(tx, credential->id));
  Opening opening{*credential, {current_workspace(tx).last_seq, caller.viewer}};
  for (const StoredRun& run : started_runs(tx)) {
    if (may_see_run(caller, run)) opening.running.push_back(with_short_answer(tx, run));
  }
  return opening;
}

Result<Json> sessions_for(ReadTx& tx, const CredentialId& credential, Duration window) {
  SPOKE_TRY(caller, find_caller(tx, credential));
  std::vector<StoredRun> runs = find_runs(tx, {.seen_by = caller.self.id, .unfinished = true});
  std::size_t scanned = 0;
  scan_runs(tx, {.seen_by = caller.self.id}, {Order::desc}, [&](StoredRun run) {
    if (is_final(run.status)) runs.push_back(std::move(run));
    return ++scanned < kMostRecentRuns;
  });
  return crabwalk_sessions({runs.begin(), runs.end()}, tx.now - window, tx.now);
}

Result<std::string> token_in(const Request& request) {
  if (request.method != "connect") return unauthorized();
  SPOKE_TRY(params, decode<ConnectParams>(request.params));
  if (params.min_protocol > kCrabwalkProtocol || params.max_protocol < kCrabwalkProtocol) {
    return fail(Errc::invalid_request, "this gateway speaks only protocol 3");
  }
  return params.auth.token;
}

Result<Duration> window_in(const Request& request) {
  if (request.method != "sessions.list") {
    return fail(Errc::not_found, "this gateway is read-only, and has only `sessions.list`");
  }
  if (request.params.is_null()) return kStandardWindow;
  SPOKE_TRY(params, decode<SessionsParams>(request.params));
  return std::chrono::minutes(std::clamp<std::int64_t>(
      params.active_minutes.value_or(kStandardWindow.count()), 0, kLongestWindow.count()));
}

}  // namespace

// It reads one request at a time, and none while its peer is behind.
class CrabwalkGateway::Watcher : public std::enable_shared_from_this<Watcher> {
 public:
  Watcher(const Services& services, std::shared_ptr<net::WebSocket> socket)
      : services_(services), socket_(std::move(socket)), deadline_(services.loop) {}

  void start(std::function<void()> on_closed) {
    const auto self = shared_from_this();
    socket_->start({.on_message = [self](std::string_view message) { self->on_message(message); },
                    .on_closed =
                        [self, on_closed = std::move(on_closed)](const net::Closed&) {
                          self->closed_ = true;
                          on_closed();
                        },
                    .on_written = [self] { self->on_written(); }});
    socket_->send(crabwalk_challenge(new_id("nonce"), current_time()));
    deadline_.after(services_.limits.heartbeat,
                    [this] { close({kCloseRefused, "no token came in time"}); });
  }

  void close(net::Closed why) {
    closed_ = true;
    socket_->close(std::move(why));
  }

  bool awaits_token() const { return !credential_ && !closed_; }
  bool is_turned_away() const { return !credential_ && closed_; }
  Seq lag() const { return subscription_ ? subscription_->lag() : 0; }

  void offer(const SharedEvent& event) {
    if (!credential_ || credential_->workspace != event->workspace) return;
    if (revokes(*event, *credential_)) return end_with(unauthorized().value());
    subscription_->offer(event);
  }

 private:
  bool has_room() const { return !closed_ && socket_->queued_bytes() < kMostQueuedBytes; }

  void on_written() {
    socket_->pause_reading(answering_ || !has_room());
    if (subscription_) subscription_->catch_up();
  }

  void on_message(std::string_view message) {
    auto frame = parse_json(message, services_.limits.input.json_depth, 1);
    const auto request = decode<Request>(frame);
    if (!request) return end_with(request.error());
    const Json id = (*frame)["id"];
    answering_ = true;
    socket_->pause_reading(true);
    credential_ ? list_sessions(credential_->id, id, *request) : connect(id, *request);
  }

  void connect(const Json& id, const Request& request) {
    deadline_.cancel();
    const auto token = token_in(request);
    if (!token) return answer(id, fail(token.error()));
    services_.dispatcher.read_unauthenticated<Opening>(
        [token = *token](ReadTx& tx) { return open_with(tx, token); },
        [self = shared_from_this(), id](const Result<Opening>& opening) {
          opening ? self->on_opened(id, *opening) : self->answer(id, fail(opening.error()));
        });
  }

  // A revocation that came in between is found by the subscription's first read.
  void on_opened(const Json& id, const Opening& opening) {
    auto permit = services_.connections.take(opening.credential.id);
    if (!permit) return answer(id, fail(permit.error()));
    permit_ = std::move(*permit);
    credential_ = opening.credential;
    answer(id, Json{{"type", "hello-ok"}, {"protocol", kCrabwalkProtocol}});
    for (const Run& run : opening.running) send(feed_.adopt(run));
    subscription_ = std::make_shared<Subscription>(
        services_.dispatcher, opening.credential.id, opening.follow,
        Subscription::Reader{.has_room = [this] { return has_room(); },
                             .deliver = [this](const SharedEvent& event) { deliver(*event); },
                             .on_failed = [this](const Error& error) { end_with(error); }});
    subscription_->catch_up();
  }

  void list_sessions(const CredentialId& credential, const Json& id, const Request& request) {
    const auto window = window_in(request);
    if (!window) return answer(id, fail(window.error()));
    services_.dispatcher.read<Json>(
        credential,
        [credential, window = *window](ReadTx& tx) { return sessions_for(tx, credential, window); },
        [self = shared_from_this(), id](const Result<Json>& list) { self->answer(id, list); });
  }

  // Crabwalk ignores a refusal of `connect`, and notices only the close.
  void answer(const Json& id, const Result<Json>& result) {
    answering_ = false;
    socket_->send(response_frame(id, result));
    if (!result && !credential_) end_with(result.error());
  }

  void deliver(const LoggedEvent& logged) {
    if (!logged.run_id) return;
    if (const auto event = decode<Event>(parse_json(logged.frame))) send(feed_.translate(*event));
  }

  void send(std::vector<std::string> frames) {
    for (std::string& frame : frames) socket_->send(std::move(frame));
  }

  void end_with(const Error& error) {
    close({is_passing(error) ? kCloseTryAgain : kCloseRefused, error.message});
  }

  Services services_;
  Quota::Permit permit_;
  std::shared_ptr<net::WebSocket> socket_;
  net::Timer deadline_;
  std::optional<Credential> credential_;
  std::shared_ptr<Subscription> subscription_;
  CrabwalkFeed feed_;
  bool answering_ = false;
  bool closed_ = false;
};

bool CrabwalkGateway::handle(const net::Exchange& exchange) {
  const net::HttpRequest& request = exchange->request();
  if (request.method != "GET" || request.target.segments != std::vector<std::string>{"gateway"})
    return false;
  open_websocket(exchange,
                 {.max_message_bytes = kMostFrameBytes,
                  .heartbeat = services_.limits.heartbeat,
                  .batch = false},
                 [this](std::shared_ptr<net::WebSocket> socket) { add(std::move(socket)); });
  return true;
}

// Sockets that send no token must not keep out one that will, so the oldest is closed. Those that
// ignore the close are limited too, by cutting off the oldest.
void CrabwalkGateway::make_room() {
  const auto close_oldest = [this](auto is_one, const net::Closed& why) {
    if (std::ranges::count_if(watchers_, is_one) < kMostWithoutToken) return;
    (*std::ranges::find_if(watchers_, is_one))->close(why);
  };
  close_oldest(&Watcher::is_turned_away, {net::kCloseLost});
  close_oldest(&Watcher::awaits_token, {kCloseTryAgain, "too many connections have sent no token"});
}

void CrabwalkGateway::add(std::shared_ptr<net::WebSocket> socket) {
  make_room();
  const auto watcher = std::make_shared<Watcher>(services_, std::move(socket));
  const auto place = watchers_.insert(watchers_.end(), watcher.get());
  watcher->start([this, place] { watchers_.erase(place); });
  if (closing_) close_all();
}

void CrabwalkGateway::offer(const SharedEvent& event) {
  for (Watcher* watcher : watchers_) watcher->offer(event);
}

void CrabwalkGateway::count(Census& census) const {
  census.gateways += std::ssize(watchers_);
  for (const Watcher* watcher : watchers_) census.add_reader(watcher->lag());
}

void CrabwalkGateway::close_all() {
  closing_ = true;
  for (Watcher* watcher : watchers_) watcher->close({kCloseGoingAway, "the hub is stopping"});
}

}  // namespace spoke::hub
