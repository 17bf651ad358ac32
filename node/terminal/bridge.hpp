#pragma once

#include <mutex>

#include "node/terminal/terminal.hpp"

namespace spoke::node {

// How long a terminal that is not busy may fail to show a delivery's turn.
inline constexpr Duration kTerminalPatience = std::chrono::seconds(30);

// The pauses between a bridge's steps.
inline constexpr Duration kIdleStepPause = std::chrono::seconds(1);
inline constexpr Duration kWorkingStepPause{200};

// Puts each of the node's deliveries into one terminal, once, and follows the turn to its end.
// One thread calls `step`; any may call the rest.
class TerminalBridge {
 public:
  explicit TerminalBridge(std::unique_ptr<Terminal> terminal) : terminal_(std::move(terminal)) {}

  // Looks at the terminal and acts. Returns whether the node should hear the new state.
  bool step(TimePoint now);

  // The node's latest word. A delivery that it no longer wants is given up, but for a wake-up that
  // has gone in: its turn is followed to the end, so that what it asks stays on the chain.
  void want(std::optional<Delivery> delivery);

  // The node is out of reach, so nothing more is submitted until its next word.
  void hold_back();

  Result<Screen> screen() const;
  TerminalState state() const;
  Duration next_pause() const;

  // The run for whose sake the terminal's present turn began.
  std::optional<RunId> cause_of_turn() const;

 private:
  struct Work {
    Delivery delivery;
    bool submitted = false;
    bool unwanted = false;
    TimePoint last_sign_of_life;
    std::optional<TurnEnd> end;
  };

  void submit(Work& work, TimePoint now);
  void advance(Work& work, const Result<Screen>& screen, TimePoint now);

  std::unique_ptr<Terminal> terminal_;
  std::optional<Work> work_;
  TimePoint next_wake_up_;  // The node sends one that has failed again at once.

  mutable std::mutex mutex_;  // Guards the members below it, and is never held during I/O.
  std::optional<Delivery> wanted_;
  bool is_held_back_ = false;
  Result<Screen> screen_ = fail(Errc::unavailable, "the session is starting");
  bool has_work_ = false;
  std::optional<RunId> cause_;
  std::optional<RunId> woken_for_;
  std::optional<EndedDelivery> ended_;
};

}  // namespace spoke::node
