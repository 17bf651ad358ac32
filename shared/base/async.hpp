#pragma once

#include <coroutine>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "shared/base/error.hpp"

namespace spoke {

// A result that comes later. A function that returns one can be written top to bottom:
//
//   Async<Agent> agent_of(HubClient& hub, RunId id) {
//     SPOKE_AWAIT(found, hub.call(api::kRunsGet, {id}));
//     SPOKE_AWAIT(its, hub.call(api::kAgentsGet, {found.run.agent}));
//     co_return its.agent;
//   }
//
// Nothing runs until it is awaited or `then` is called. A waiting function is owned by the
// callback that it waits for: if that is dropped, the function and its callers are destroyed
// without going on. So it may hold a reference to whatever owns that callback, and must take
// everything else by value. An exception becomes a failure. For one thread only.
template <class T = void>
class [[nodiscard]] Async {
 public:
  using Done = std::function<void(Result<T>)>;

  // Wraps a function that takes a callback, which it calls at most once.
  explicit Async(std::function<void(Done)> start) : start_(std::move(start)) {}

  void then(Done done) { std::exchange(start_, nullptr)(std::move(done)); }

  // The rest is what the compiler needs.
  // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static)
  bool await_ready() const { return false; }

  void await_suspend(std::coroutine_handle<> caller) {
    const auto suspended = std::make_shared<Suspended>(caller);
    const Done resume = [this, suspended](Result<T> result) {
      result_.emplace(std::move(result));
      suspended->resume();
    };
    try {
      then(resume);
    } catch (const std::exception& error) {
      if (suspended->has_resumed()) throw;
      resume(fail(Errc::unavailable, error.what()));
    }
  }

  Result<T> await_resume() { return std::move(*result_); }

  struct promise_type {
    promise_type() = default;  // Keeps it from being built from the function's arguments.

    Async get_return_object() {
      const auto self = std::coroutine_handle<promise_type>::from_promise(*this);
      return Async([this, suspended = std::make_shared<Suspended>(self)](Done next) {
        done = std::move(next);
        suspended->resume();
      });
    }

    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_value(Result<T> result) { std::exchange(done, nullptr)(std::move(result)); }

    void unhandled_exception() try { throw; } catch (const std::exception& error) {
      if (!done) throw;  // It came from `done` itself.
      return_value(fail(Errc::unavailable, error.what()));
    }

    // Only a named variable can be awaited: g++ 12 miscompiles temporaries under `co_await`.
    template <class U>
    Async<U>& await_transform(Async<U>& named) {
      return named;
    }

    Done done;
  };
  // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

 private:
  // Destroys the coroutine unless it has been resumed.
  class Suspended {
   public:
    explicit Suspended(std::coroutine_handle<> handle) : handle_(handle) {}
    Suspended(const Suspended&) = delete;
    Suspended& operator=(const Suspended&) = delete;
    ~Suspended() {
      if (handle_) handle_.destroy();
    }

    bool has_resumed() const { return !handle_; }
    void resume() { std::exchange(handle_, nullptr).resume(); }

   private:
    std::coroutine_handle<> handle_;
  };

  std::function<void(Done)> start_;
  std::optional<Result<T>> result_;
};

}  // namespace spoke

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declarator

// SPOKE_CHECK and SPOKE_TRY, for a function that returns an Async.
#define SPOKE_CO_CHECK(result)                                                              \
  do {                                                                                      \
    if (const auto& checked = (result); !checked) co_return ::spoke::fail(checked.error()); \
  } while (false)

#define SPOKE_CO_TRY(name, ...)                                       \
  auto name##_result = (__VA_ARGS__);                                 \
  if (!name##_result) co_return ::spoke::fail(name##_result.error()); \
  auto& name = *name##_result

// Waits for an Async<> that cannot fail.
#define SPOKE_WAIT(...)                                   \
  do {                                                    \
    auto awaited = (__VA_ARGS__);                         \
    [[maybe_unused]] const auto ended = co_await awaited; \
  } while (false)

// Waits, and declares `name` as the Result.
#define SPOKE_AWAIT_RESULT(name, ...) \
  auto name##_async = (__VA_ARGS__);  \
  auto name = co_await name##_async

// Waits, and declares `name` as the value, or returns the failure.
#define SPOKE_AWAIT(name, ...)                                        \
  auto name##_async = (__VA_ARGS__);                                  \
  auto name##_result = co_await name##_async;                         \
  if (!name##_result) co_return ::spoke::fail(name##_result.error()); \
  auto& name = *name##_result

// NOLINTEND(bugprone-macro-parentheses)
