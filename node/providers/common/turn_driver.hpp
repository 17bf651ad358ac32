#pragma once

#include "node/providers/common/dialogue.hpp"
#include "shared/base/lifetime.hpp"

namespace spoke::node {

// Connects a dialogue to its program or server, and to the turn's observer. The observer may
// destroy the turn from any call, so each callback that can reach it holds `shared_from_this()`.
class TurnDriver : public Wire, public std::enable_shared_from_this<TurnDriver> {
 public:
  explicit TurnDriver(TurnObserver& observer) : observer_(&observer) {}

  // The turn that owns this driver.
  std::unique_ptr<ActiveTurn> as_turn() { return std::make_unique<Owner>(shared_from_this()); }

  void announce(const std::string& session) override {
    if (observer_ != nullptr) observer_->on_session(session);
  }

  void emit(RunEvent event) override {
    if (observer_ != nullptr) observer_->on_event(std::move(event));
  }

 protected:
  virtual void cancel() = 0;
  virtual void steer(const Correction& /*correction*/) {}
  virtual bool is_warm() const { return false; }
  virtual bool follow_up(const Turn& /*turn*/, TurnObserver& /*observer*/) { return false; }
  virtual void on_abandoned() {}

  // Null once the turn has been destroyed, and while it is warm.
  TurnObserver* observer() const { return observer_; }
  void set_observer(TurnObserver* observer) { observer_ = observer; }

 private:
  class Owner final : public ActiveTurn {
   public:
    explicit Owner(std::shared_ptr<TurnDriver> driver) : driver_(std::move(driver)) {}
    ~Owner() override {
      driver_->observer_ = nullptr;
      driver_->on_abandoned();
    }

    void cancel() override { driver_->cancel(); }
    void steer(const Correction& correction) override { driver_->steer(correction); }
    bool is_warm() const override { return driver_->is_warm(); }
    bool follow_up(const Turn& turn, TurnObserver& observer) override {
      return driver_->follow_up(turn, observer);
    }

   private:
    std::shared_ptr<TurnDriver> driver_;
  };

  TurnObserver* observer_;
};

}  // namespace spoke::node
