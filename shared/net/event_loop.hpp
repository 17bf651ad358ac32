#pragma once

#include <functional>
#include <memory>

#include "shared/base/time.hpp"

namespace boost::asio {
class io_context;
}

namespace spoke::net {

// One thread runs every callback. Other threads may only `post`.
class EventLoop {
 public:
  EventLoop();
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop();

  void post(std::function<void()> work);

  // Runs callbacks until `done` holds, which is asked after each. False if the time ran out first.
  bool run_until(const std::function<bool()>& done, Duration limit);
  void run_until(const std::function<bool()>& done);

  // Runs the callbacks that are ready, without waiting.
  void poll();

  boost::asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<boost::asio::io_context> context_;
};

// Once cancelled, set again or destroyed, it never calls the earlier callback.
class Timer {
 public:
  explicit Timer(EventLoop& loop);
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  void after(Duration delay, std::function<void()> callback);
  void cancel();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Notices Ctrl-C, SIGTERM and a closed terminal, for as long as it lives.
class StopSignal {
 public:
  // What SIGHUP means. A server has no terminal, and takes it as a request to reload its files.
  enum class Hangup { stops, reloads };

  explicit StopSignal(EventLoop& loop, Hangup hangup = Hangup::stops);
  StopSignal(const StopSignal&) = delete;
  StopSignal& operator=(const StopSignal&) = delete;
  ~StopSignal();

  bool raised() const { return raised_; }
  bool reload_asked() const { return reload_asked_; }

  // Call before reloading, so that a signal that comes meanwhile is not lost.
  void clear_reload() { reload_asked_ = false; }

 private:
  struct State;
  void wait();

  std::unique_ptr<State> state_;
  bool raised_ = false;
  bool reload_asked_ = false;
};

}  // namespace spoke::net
