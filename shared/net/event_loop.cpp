#include "shared/net/event_loop.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <utility>

#include "shared/base/lifetime.hpp"
#include "shared/os/platform.hpp"

namespace spoke::net {

namespace asio = boost::asio;

EventLoop::EventLoop() : context_(std::make_unique<asio::io_context>()) {
  context_->get_executor().on_work_started();  // With nothing to do, wait rather than stop.
}

// On Windows, a context's destructor waits until no work is counted.
EventLoop::~EventLoop() {
  context_->get_executor().on_work_finished();
}

void EventLoop::post(std::function<void()> work) {
  asio::post(*context_, std::move(work));
}

bool EventLoop::run_until(const std::function<bool()>& done, Duration limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!done()) {
    if (context_->run_one_until(deadline) == 0) return done();
  }
  return true;
}

void EventLoop::run_until(const std::function<bool()>& done) {
  while (!done()) context_->run_one();
}

void EventLoop::poll() {
  context_->poll();
}

struct Timer::State {
  explicit State(EventLoop& loop) : timer(loop.context()) {}

  asio::steady_timer timer;
  std::function<void()> callback;
  Lifetime wait;  // Asio cannot cancel a wait that has just expired.
};

Timer::Timer(EventLoop& loop) : state_(std::make_unique<State>(loop)) {}

Timer::~Timer() = default;

void Timer::after(Duration delay, std::function<void()> callback) {
  state_->wait.renew();
  state_->callback = std::move(callback);
  state_->timer.expires_after(delay);
  state_->timer.async_wait(
      state_->wait.guard([this](auto) { std::exchange(state_->callback, nullptr)(); }));
}

void Timer::cancel() {
  state_->wait.renew();
  state_->timer.cancel();
  state_->callback = nullptr;
}

struct StopSignal::State {
  explicit State(EventLoop& loop) : signals(loop.context()) {}

  asio::signal_set signals;
  std::optional<int> reload;
  Lifetime lifetime;
};

StopSignal::StopSignal(EventLoop& loop, Hangup hangup) : state_(std::make_unique<State>(loop)) {
  for (const int each : stop_signals()) state_->signals.add(each);
  if (hangup == Hangup::reloads) state_->reload = reload_signal();
  if (const auto more = hangup == Hangup::reloads ? state_->reload : hangup_signal()) {
    state_->signals.add(*more);
  }
  wait();
}

StopSignal::~StopSignal() = default;

void StopSignal::wait() {
  state_->signals.async_wait(state_->lifetime.guard([this](auto error, int number) {
    if (error) return;
    (number == state_->reload ? reload_asked_ : raised_) = true;
    wait();
  }));
}

}  // namespace spoke::net
