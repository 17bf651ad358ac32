#include "node/terminal/bridge.hpp"

namespace spoke::node {
namespace {

bool show_the_same(const Result<Screen>& a, const Result<Screen>& b) {
  if (!a || !b) return !a && !b && a.error().message == b.error().message;
  return a->session == b->session && a->closed == b->closed;
}

TurnEnd lost(const Error& error) {
  return {failed_with("interrupted", "Spoke lost its way into the terminal: " + error.message)};
}

}  // namespace

bool TerminalBridge::step(TimePoint now) {
  const Result<Screen> screen = terminal_->look();
  std::unique_lock lock(mutex_);
  const bool has_moved = !show_the_same(std::exchange(screen_, screen), screen);
  const std::optional<Delivery> wanted = wanted_;
  const bool is_held_back = is_held_back_;
  const std::optional<RunId> was_woken_for = woken_for_;
  lock.unlock();

  if (work_ && (!wanted || wanted->run_id != work_->delivery.run_id)) {
    work_->unwanted = true;
    if (!work_->submitted || work_->end) work_.reset();
  }
  if (wanted && !work_) work_ = Work{.delivery = *wanted, .last_sign_of_life = now};
  if (is_held_back && work_ && !work_->submitted) work_.reset();
  const bool had_ended = work_ && work_->end;
  // Another session may be another agent's, so the node hears of it before anything is submitted.
  if (work_ && !had_ended && (work_->submitted || !has_moved)) advance(*work_, screen, now);

  lock.lock();
  has_work_ = work_ && (!work_->end || work_->unwanted);
  if (!work_ || !work_->submitted || work_->end) cause_.reset();
  ended_.reset();
  if (work_ && work_->end) ended_ = EndedDelivery{*work_->end, work_->delivery.run_id};
  return has_moved || (ended_ && !had_ended) || woken_for_ != was_woken_for;
}

void TerminalBridge::advance(Work& work, const Result<Screen>& screen, TimePoint now) {
  // A node that has been out of touch may send a wake-up again.
  if (!work.submitted && work.delivery.run_id == state().woken_for) {
    work.end.emplace();
    return;
  }
  const bool is_closed = screen && screen->closed;
  if (!work.submitted && work.delivery.is_wake_up && now < next_wake_up_) return;
  if (!work.submitted && screen && !screen->busy && !is_closed) return submit(work, now);
  const auto turn = work.submitted
                        ? terminal_->follow()
                        : screen.map([](const Screen&) { return std::optional<TurnEnd>(); });
  if (turn || (screen && screen->busy)) work.last_sign_of_life = now;
  if (turn && *turn) {
    work.end = *turn;
    return;
  }
  if (is_closed) {
    work.end = terminal_closed();
  } else if (turn && work.unwanted && !work.delivery.is_wake_up) {
    work.end = stopped_by_person();  // Only now: a turn that has not shown yet cannot be stopped.
  } else if (!turn && now - work.last_sign_of_life > kTerminalPatience) {
    work.end = lost(turn.error());
  }
  if (work.end && work.submitted) terminal_->interrupt();
}

void TerminalBridge::submit(Work& work, TimePoint now) {
  {
    const std::scoped_lock lock(mutex_);
    cause_ = work.delivery.run_id;
  }
  work.submitted = true;
  work.last_sign_of_life = now;
  const auto sent = terminal_->submit(work.delivery);
  if (!sent) work.end = lost(sent.error());
  if (!sent) next_wake_up_ = now + kTerminalPatience;
  const std::scoped_lock lock(mutex_);
  if (sent && work.delivery.is_wake_up) woken_for_ = work.delivery.run_id;
}

void TerminalBridge::want(std::optional<Delivery> delivery) {
  const std::scoped_lock lock(mutex_);
  wanted_ = std::move(delivery);
  is_held_back_ = false;
}

void TerminalBridge::hold_back() {
  const std::scoped_lock lock(mutex_);
  is_held_back_ = true;
}

Result<Screen> TerminalBridge::screen() const {
  const std::scoped_lock lock(mutex_);
  return screen_;
}

TerminalState TerminalBridge::state() const {
  const std::scoped_lock lock(mutex_);
  if (!screen_) return {.problem = screen_.error(), .ended = ended_, .woken_for = woken_for_};
  return {.session = screen_->session, .ended = ended_, .woken_for = woken_for_};
}

Duration TerminalBridge::next_pause() const {
  const std::scoped_lock lock(mutex_);
  return has_work_ ? kWorkingStepPause : kIdleStepPause;
}

std::optional<RunId> TerminalBridge::cause_of_turn() const {
  const std::scoped_lock lock(mutex_);
  return cause_;
}

}  // namespace spoke::node
