#include "node/providers/openclaw/gateway_turn.hpp"

#include <nlohmann/json.hpp>

#include "node/providers/common/turn_driver.hpp"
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

class GatewayDriver final : public TurnDriver {
 public:
  GatewayDriver(net::EventLoop& loop, net::Url url, GatewayLogin login, const Turn& turn,
                TurnObserver& observer)
      : TurnDriver(observer),
        loop_(loop),
        url_(std::move(url)),
        dialogue_(turn, *this, std::move(login), lower_ascii(new_id("turn"))),
        tick_(loop),
        ending_(loop) {}

  void dial() {
    dialling_ = true;
    net::connect_websocket(loop_, url_, {}, {}, kSocketOptions,
                           lifetime_.guard([this](const auto& socket) { on_dialled(socket); }));
  }

  void cancel() override {
    if (outcome_ || std::exchange(cancelled_, true)) return;
    ending_.after(dialogue_.interrupt() ? kWindDown : Duration{},
                  [this] { finish({.status = RunStatus::cancelled}); });
  }

  void on_abandoned() override {
    cancel();
    finish({.status = RunStatus::cancelled});
  }

  void write(std::string bytes) override {
    if (socket_) socket_->send(std::move(bytes));
  }

  void close_input() override {
    if (socket_) socket_->close({net::kCloseNormal});
  }

  void ask(const std::string& tool, const std::string& detail, Answer answer) override {
    if (observer() == nullptr || cancelled_) return answer(false);
    observer()->on_approval(tool, detail,
                            lifetime_.guard([this, answer = std::move(answer)](bool allowed) {
                              if (!outcome_ && !cancelled_) answer(allowed);
                            }));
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
  void schedule_tick() {
    tick_.after(kTick, [this] {
      schedule_tick();
      dialogue_.pass_time(kTick);
      if (!outcome_ && !socket_ && !dialling_) dial();
    });
  }

  // A gateway that has answered once is given time to come back; one that never has is not.
  void on_dialled(const Result<std::shared_ptr<net::WebSocket>>& socket) {
    const auto self = shared_from_this();
    dialling_ = false;
    if (outcome_) return;
    if (!socket) {
      if (was_reached_) return;
      finish(kOpenClawCli.provider_error("cannot be reached at its gateway's address"));
      return log_raw(socket.error().message);
    }
    if (!std::exchange(was_reached_, true)) schedule_tick();
    socket_ = *socket;
    socket_->start(
        {.on_message = lifetime_.guard([this](std::string_view text) { on_message(text); }),
         .on_closed = lifetime_.guard([this](const net::Closed&) { on_closed(); })});
  }

  void on_message(std::string_view message) {
    const auto self = shared_from_this();
    const auto frame = parse_json(message);
    if (!frame || dialogue_.belongs_in_raw_log(JsonView(*frame))) log_raw(message);
    if (outcome_) return;
    if (frame) return dialogue_.receive(JsonView(*frame));
    dialogue_.interrupt();
    finish(kOpenClawCli.provider_error("sent text that is not its protocol"));
  }

  void on_closed() {
    const auto self = shared_from_this();
    socket_.reset();
    dialogue_.on_disconnected();
    if (outcome_) report();
  }

  void log_raw(std::string_view text) {
    if (observer() != nullptr) observer()->on_raw(std::string(text) + "\n");
    if (observer() != nullptr) observer()->on_progress();
  }

  void report() {
    const auto self = shared_from_this();
    Outcome outcome = outcome_.value_or(Outcome{});
    outcome.usage = dialogue_.close();
    if (observer() != nullptr) observer()->on_finished(std::move(outcome));
  }

  net::EventLoop& loop_;
  net::Url url_;
  OpenClawDialogue dialogue_;
  net::Timer tick_;
  net::Timer ending_;
  std::shared_ptr<net::WebSocket> socket_;
  std::optional<Outcome> outcome_;
  bool dialling_ = false;
  bool was_reached_ = false;
  bool cancelled_ = false;
  Lifetime lifetime_;
};

}  // namespace

std::unique_ptr<ActiveTurn> start_gateway_turn(net::EventLoop& loop, const net::Url& url,
                                               GatewayLogin login, const Turn& turn,
                                               TurnObserver& observer) {
  const auto driver = std::make_shared<GatewayDriver>(loop, url, std::move(login), turn, observer);
  driver->dial();
  return driver->as_turn();
}

}  // namespace spoke::node
