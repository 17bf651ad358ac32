#include "node/providers/openclaw/gateway_turn.hpp"

#include <nlohmann/json.hpp>

#include "node/providers/openclaw/openclaw.hpp"
#include "node/providers/openclaw/openclaw_dialogue.hpp"
#include "shared/base/text.hpp"
#include "shared/net/websocket.hpp"

namespace spoke::node {
namespace {

// The gateway's own frame limit and tick. It can stall for many seconds while it starts a turn.
constexpr net::WebSocketOptions kSocketOptions{
    .max_message_bytes = 25 * kMiB, .heartbeat = std::chrono::seconds(30), .batch = false};

constexpr Duration kTick = std::chrono::seconds(1);

// For the gateway to say that a cancelled run has stopped.
constexpr Duration kWindDown = std::chrono::seconds(5);

// Each entry holds a reference, because the observer may destroy the turn from any call.
class Driver final : public Wire, public std::enable_shared_from_this<Driver> {
 public:
  Driver(net::EventLoop& loop, net::Url url, GatewayLogin login, const Turn& turn,
         TurnObserver& observer)
      : loop_(loop),
        url_(std::move(url)),
        observer_(&observer),
        dialogue_(turn, *this, std::move(login), lower_ascii(new_id("turn"))),
        tick_(loop),
        ending_(loop) {}

  void dial() {
    dialling_ = true;
    net::connect_websocket(loop_, url_, {}, {}, kSocketOptions,
                           [weak = weak_from_this()](const auto& socket) {
                             if (const auto self = weak.lock()) self->on_dialled(socket);
                           });
  }

  void cancel() {
    if (outcome_ || std::exchange(cancelled_, true)) return;
    ending_.after(dialogue_.interrupt() ? kWindDown : Duration{},
                  [this] { finish({.status = RunStatus::cancelled}); });
  }

  void abandon() {
    observer_ = nullptr;
    cancel();
    finish({.status = RunStatus::cancelled});
  }

  void write(std::string bytes) override {
    if (socket_) socket_->send(std::move(bytes));
  }

  void close_input() override {
    if (socket_) socket_->close({net::kCloseNormal});
  }

  void announce(const std::string& session) override {
    if (observer_ != nullptr) observer_->on_session(session);
  }

  void emit(RunEvent event) override {
    if (observer_ != nullptr) observer_->on_event(std::move(event));
  }

  void ask(const std::string& tool, const std::string& detail, Answer answer) override {
    if (observer_ == nullptr || cancelled_) return answer(false);
    observer_->on_approval(tool, detail,
                           [weak = weak_from_this(), answer = std::move(answer)](bool allowed) {
                             const auto self = weak.lock();
                             if (self && !self->outcome_ && !self->cancelled_) answer(allowed);
                           });
  }

  void finish(Outcome outcome) override {
    if (outcome_) return;
    outcome_ = std::move(outcome);
    tick_.cancel();
    ending_.cancel();
    if (socket_) return close_input();
    ending_.after({}, [this] { report(); });
  }

 private:
  void keep_time() {
    tick_.after(kTick, [this] {
      keep_time();
      dialogue_.pass_time(kTick);
      if (!outcome_ && !socket_ && !dialling_) dial();
    });
  }

  // A gateway that has answered once is given time to come back; one that never has is not.
  void on_dialled(const Result<std::shared_ptr<net::WebSocket>>& socket) {
    dialling_ = false;
    if (outcome_) return;
    if (!socket) {
      if (was_reached_) return;
      finish(kOpenClawCli.provider_error("cannot be reached at its gateway's address"));
      return keep(socket.error().message);
    }
    if (!std::exchange(was_reached_, true)) keep_time();
    socket_ = *socket;
    const auto weak = weak_from_this();
    socket_->start({.on_message =
                        [weak](std::string_view message) {
                          if (const auto self = weak.lock()) self->on_message(message);
                        },
                    .on_closed =
                        [weak](const net::Closed&) {
                          if (const auto self = weak.lock()) self->on_closed();
                        }});
  }

  void on_message(std::string_view message) {
    const auto frame = parse_json(message);
    if (!frame || dialogue_.is_worth_keeping(JsonView(*frame))) keep(message);
    if (outcome_) return;
    if (frame) return dialogue_.receive(JsonView(*frame));
    dialogue_.interrupt();
    finish(kOpenClawCli.provider_error("sent text that is not its protocol"));
  }

  void on_closed() {
    socket_.reset();
    dialogue_.on_disconnected();
    if (outcome_) report();
  }

  void keep(std::string_view text) {
    if (observer_ != nullptr) observer_->on_raw(std::string(text) + "\n");
    if (observer_ != nullptr) observer_->on_progress();
  }

  void report() {
    const auto self = shared_from_this();
    Outcome outcome = outcome_.value_or(Outcome{});
    outcome.usage = dialogue_.close();
    if (observer_ != nullptr) observer_->on_finished(std::move(outcome));
  }

  net::EventLoop& loop_;
  net::Url url_;
  TurnObserver* observer_;
  OpenClawDialogue dialogue_;
  net::Timer tick_;
  net::Timer ending_;
  std::shared_ptr<net::WebSocket> socket_;
  std::optional<Outcome> outcome_;
  bool dialling_ = false;
  bool was_reached_ = false;
  bool cancelled_ = false;
};

class GatewayTurn final : public ActiveTurn {
 public:
  explicit GatewayTurn(std::shared_ptr<Driver> driver) : driver_(std::move(driver)) {}
  ~GatewayTurn() override { driver_->abandon(); }

  void cancel() override { driver_->cancel(); }

 private:
  std::shared_ptr<Driver> driver_;
};

}  // namespace

std::unique_ptr<ActiveTurn> start_gateway_turn(net::EventLoop& loop, const net::Url& url,
                                               GatewayLogin login, const Turn& turn,
                                               TurnObserver& observer) {
  const auto driver = std::make_shared<Driver>(loop, url, std::move(login), turn, observer);
  driver->dial();
  return std::make_unique<GatewayTurn>(driver);
}

}  // namespace spoke::node
