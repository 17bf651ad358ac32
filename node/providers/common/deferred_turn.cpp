#include "node/providers/common/deferred_turn.hpp"

#include "node/process/background.hpp"

namespace spoke::node {
namespace {

class DeferredTurn final : public ActiveTurn {
 public:
  DeferredTurn(net::EventLoop& loop, const Turn& turn, TurnObserver& observer, PrepareTurn prepare)
      : prepare_(std::move(prepare)), preparing_(loop) {
    begin(turn, observer);
  }

  void cancel() override {
    cancelled_ = true;
    turn_ ? turn_->cancel() : preparing_.request_stop();
  }

  void steer(const Correction& correction) override {
    turn_ ? turn_->steer(correction) : corrections_.push_back(correction);
  }

  bool is_warm() const override { return turn_ && turn_->is_warm(); }

  bool follow_up(const Turn& turn, TurnObserver& observer) override {
    if (!is_warm()) return false;
    warm_ = std::move(turn_);
    begin(turn, observer);
    return true;
  }

 private:
  void begin(const Turn& turn, TurnObserver& observer) {
    observer_ = &observer;
    preparing_.start(
        [this, turn](const std::stop_token& stop) {
          return prepare_(turn, stop).map([this](StartTurn start) { start_ = std::move(start); });
        },
        [this](const Result<>& prepared) { on_prepared(prepared); });
  }

  void on_prepared(const Result<>& prepared) {
    if (cancelled_) return observer_->on_finished({.status = RunStatus::cancelled});
    auto started = prepared.and_then([this] { return start_(*observer_, std::move(warm_)); });
    if (started) {
      turn_ = std::move(*started);
      for (const Correction& correction : std::exchange(corrections_, {})) turn_->steer(correction);
      return;
    }
    const Error& error = started.error();
    observer_->on_finished(
        failed_with("provider_error", error.message + (error.hint ? "; " + *error.hint : "")));
  }

  TurnObserver* observer_ = nullptr;
  PrepareTurn prepare_;
  StartTurn start_;
  std::unique_ptr<ActiveTurn> turn_;
  std::unique_ptr<ActiveTurn> warm_;     // While a follow-up is prepared.
  std::vector<Correction> corrections_;  // Until there is a turn.
  bool cancelled_ = false;
  Background preparing_;
};

}  // namespace

std::unique_ptr<ActiveTurn> defer_turn(net::EventLoop& loop, const Turn& turn,
                                       TurnObserver& observer, PrepareTurn prepare) {
  return std::make_unique<DeferredTurn>(loop, turn, observer, std::move(prepare));
}

}  // namespace spoke::node
